"""Points are (x, y, z), and a pose is a position and then a quaternion, as in the trace."""

import math
from typing import NamedTuple


def add(a, b, factor=1.0):
    return tuple(x + factor * y for x, y in zip(a, b))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


class Pose(NamedTuple):
    x: float = 0
    y: float = 0
    z: float = 0
    qx: float = 0
    qy: float = 0
    qz: float = 0
    qw: float = 1

    @staticmethod
    def at(position, yaw=0.0, pitch=0.0):
        turn = Pose(*position, 0, math.sin(yaw / 2), 0, math.cos(yaw / 2))
        return turn @ Pose(qx=math.sin(pitch / 2), qw=math.cos(pitch / 2))

    def turn(self, vector):
        axis = self[3:6]
        return add(vector, cross(axis, add(cross(axis, vector), vector, self.qw)), 2)

    def apply(self, point):
        return add(self[:3], self.turn(point))

    def inverse(self):
        back = Pose(0, 0, 0, -self.qx, -self.qy, -self.qz, self.qw)
        return back @ Pose(-self.x, -self.y, -self.z)

    def __matmul__(self, inner):
        a, b = self[3:6], inner[3:6]
        axis = add(add(cross(a, b), b, self.qw), a, inner.qw)
        return Pose(*self.apply(inner[:3]), *axis, self.qw * inner.qw - sum(x * y for x, y in zip(a, b)))
