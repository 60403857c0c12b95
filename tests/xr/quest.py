"""The test's side of the API layer in tests/xr/layer, whose header describes the folder."""

import json

from processes import BUILT, wait_for

NAME = "XR_APILAYER_CHICANE_quest"
EXTENSIONS = [
    "XR_FB_passthrough", "XR_FB_display_refresh_rate", "XR_EXT_user_presence", "XR_FB_spatial_entity",
    "XR_FB_spatial_entity_storage", "XR_FB_spatial_entity_query", "XR_FB_spatial_entity_container",
    "XR_FB_scene", "XR_FB_scene_capture", "XR_META_spatial_entity_mesh", "XR_META_spatial_entity_sharing",
    "XR_META_spatial_entity_group_sharing",
]
PASSTHROUGH_NEEDS_RESTART, PASSTHROUGH_INTERRUPTED, PASSTHROUGH_RESTORED = 1, 4, 8


class Quest:
    """`origin` is tracking space's pose in the room. Those with the same `cloud` folder can share anchors."""

    def __init__(self, folder, origin, entities=(), cloud=None, lacks=()):
        self.folder = folder
        self.entities = entities
        (folder / "anchors").mkdir(parents=True)
        (folder / "manifest").mkdir()
        if cloud:
            cloud.mkdir(exist_ok=True)
            (folder / "cloud").symlink_to(cloud)
        extensions = [{"name": name, "extension_version": "1"} for name in EXTENSIONS if name not in lacks]
        (folder / "manifest/layer.json").write_text(json.dumps({"file_format_version": "1.0.0", "api_layer": {
            "name": NAME, "library_path": str(BUILT / "quest_layer.so"), "api_version": "1.1",
            "implementation_version": "1", "description": "Chicane's stand-in for a Quest",
            "functions": {"xrNegotiateLoaderApiLayerInterface": "layer_negotiate"},
            "instance_extensions": extensions}}))
        self.set_next_origin(origin)

    def set_next_origin(self, origin):
        """For the next instance."""
        (self.folder / "world.json").write_text(json.dumps({"origin": origin, "entities": self.entities}))

    def command(self, *words):
        command = self.folder / "command"
        command.with_suffix(".new").write_text(json.dumps(words))
        command.with_suffix(".new").rename(command)
        wait_for(lambda: not command.exists(), lambda: f"the client took no events after {words}")

    def journal(self):
        path = self.folder / "journal"
        return path.read_text().splitlines() if path.exists() else []

    def wait_for_entry(self, line, count=1):
        wait_for(lambda: self.journal().count(line) >= count, lambda: f"no {line!r} in {self.journal()}")

    def saved_anchors(self):
        return sorted(path.name for path in (self.folder / "anchors").iterdir())
