"""Monado, with a head and two controllers that are moved through its remote driver."""

import json
import socket
import struct
from dataclasses import dataclass

from poses import Pose
from processes import BUILT, Process
from server import free_port

MAGIC = b"mndrmt3\0"
PACKET_SIZE = 376
VIEWS = slice(8, 104)  # fields of view and eye poses, which stay as Monado has them


def pack_pose(pose):
    return struct.pack("<7f", *pose[3:], *pose[:3])


@dataclass
class Controller:
    pose: Pose
    trigger: float = 0
    squeeze: float = 0
    stick: tuple = (0, 0)
    b: bool = False
    has_joints: bool = False
    curl: tuple = (0, 0, 0, 0, 0)  # from the little finger to the thumb

    def pack(self):
        is_active = True
        controls = (*self.curl, self.trigger, self.squeeze, *self.stick, self.has_joints, is_active, self.b)
        return pack_pose(self.pose) + struct.pack("<24x5f2f4x2f12x??4x?9x", *controls)


class Monado:
    """Without `is_seen` its compositor shows nothing, and asks for a small picture."""

    def __init__(self, folder, display, is_seen):
        port = free_port()
        (folder / "monado").mkdir(parents=True, exist_ok=True)
        config = {"active": "remote", "remote": {"version": 0, "port": port, "view_count": 2}}
        (folder / "monado/config_v0.json").write_text(json.dumps(config))
        ready = folder / "monado_comp_ipc"
        ready.unlink(missing_ok=True)
        self.environment = {
            "HOME": str(folder), "XDG_CONFIG_HOME": str(folder), "XDG_RUNTIME_DIR": str(folder),
            "XDG_CACHE_HOME": str(BUILT / "shaders"), "DISPLAY": display, "LIBGL_ALWAYS_SOFTWARE": "1",
            "XR_RUNTIME_JSON": "/usr/share/openxr/1/openxr_monado.json",
            "VK_DRIVER_FILES": "/usr/share/vulkan/icd.d/lvp_icd.json",
        }
        seen = {"XRT_COMPOSITOR_FORCE_XCB": "1", "XRT_COMPOSITOR_SCALE_PERCENTAGE": "50"}
        settings = {"XRT_NO_STDIN": "1", **(seen if is_seen else {"XRT_COMPOSITOR_NULL": "1"})}
        # As root it would take real-time priority, and starve everything else.
        self.process = Process(["setpriv", "--bounding-set", "-sys_nice", "monado-service"],
                               folder / "monado.log", self.environment | settings)
        self.process.wait_for(ready.exists, self.process.output)
        self.remote = self.process.wait_for(lambda: self.connect(port), self.process.output)
        self.views = self.remote.makefile("rb").read(2 * PACKET_SIZE)[VIEWS]

    @staticmethod
    def connect(port):
        try:
            remote = socket.create_connection(("127.0.0.1", port))
        except ConnectionRefusedError:
            return None
        remote.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return remote

    def send(self, head, left, right):
        self.remote.sendall(MAGIC + self.views + pack_pose(head) + bytes(4) + left.pack() + right.pack())

    def stop(self):
        self.process.kill()
        self.remote.close()
