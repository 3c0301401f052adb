"""Generated geometry, and its form in each model format."""

import io
import json
import math
import struct
import zipfile
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Mesh:
    positions: NDArray[np.float32]
    triangles: NDArray[np.uint32]


def ring(triangles: int) -> Mesh:
    """A closed, rippled torus of about so many triangles, which lies on the plane y = 0 and is 4.4 wide."""
    across = max(round(math.sqrt(triangles / 4)), 3)
    around = 2 * across
    row, column = np.mgrid[:around, :across]
    u, v = 2 * np.pi * row / around, 2 * np.pi * column / across
    tube = 0.6 + 0.1 * np.sin(9 * u) * np.sin(5 * v)
    reach = 1.5 + tube * np.cos(v)
    positions = np.stack([reach * np.cos(u), 0.7 + tube * np.sin(v), reach * np.sin(u)], axis=-1)
    a, b, c, d = ((row + i) % around * across + (column + j) % across for i, j in ((0, 0), (0, 1), (1, 1), (1, 0)))
    corners = np.stack([a, b, c, a, c, d], axis=-1)
    return Mesh(positions.reshape(-1, 3).astype("<f4"), corners.reshape(-1, 3).astype("<u4"))


def balls(count: int) -> NDArray[np.float64]:
    """Rows of x, y, z and radius, in the ring's bounds. Together they hide about as much at any count."""
    random = np.random.default_rng(1)
    centers = random.uniform((-2.2, 0.1, -2.2), (2.2, 1.4, 2.2), (count, 3))
    return np.column_stack([centers, random.uniform(2, 4, count) / math.sqrt(count)])


def rows(pattern: str, table: NDArray[np.generic]) -> str:
    """The pattern once for each row of the table, filled in by the operator %."""
    return pattern * len(table) % tuple(table.ravel().tolist())


def ply_header(mesh: Mesh, encoding: str) -> str:
    return (
        f"ply\nformat {encoding} 1.0\nelement vertex {len(mesh.positions)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(mesh.triangles)}\nproperty list uchar uint vertex_indices\nend_header\n"
    )


def vertex_and_face_lines(mesh: Mesh) -> str:
    return rows("%.6f %.6f %.6f\n", mesh.positions) + rows("3 %d %d %d\n", mesh.triangles)


def binary_ply(mesh: Mesh) -> bytes:
    faces = np.empty(len(mesh.triangles), [("size", "u1"), ("corners", "<u4", 3)])
    faces["size"], faces["corners"] = 3, mesh.triangles
    return ply_header(mesh, "binary_little_endian").encode() + mesh.positions.tobytes() + faces.tobytes()


def text_ply(mesh: Mesh) -> str:
    return ply_header(mesh, "ascii") + vertex_and_face_lines(mesh)


def off(mesh: Mesh) -> str:
    return f"OFF\n{len(mesh.positions)} {len(mesh.triangles)} 0\n{vertex_and_face_lines(mesh)}"


def obj(mesh: Mesh) -> str:
    return rows("v %.6f %.6f %.6f\n", mesh.positions) + rows("f %d %d %d\n", mesh.triangles + 1)


def stl(mesh: Mesh) -> bytes:
    facets = np.zeros(len(mesh.triangles), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("flags", "<u2")])
    facets["corners"] = mesh.positions[mesh.triangles]
    return struct.pack("<80xI", len(facets)) + facets.tobytes()


def yaml(mesh: Mesh) -> str:
    positions = rows("      - [%.6f, %.6f, %.6f]\n", mesh.positions)
    indices = rows("      - [%d, %d, %d]\n", mesh.triangles)
    return f"objects:\n  - type: mesh\n    positions:\n{positions}    indices:\n{indices}"


def glb(mesh: Mesh) -> bytes:
    positions, indices = mesh.positions, mesh.triangles
    data = positions.tobytes() + indices.tobytes()
    bounds = {"min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()}
    description = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(positions), **bounds},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.size},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": positions.nbytes},
            {"buffer": 0, "byteLength": indices.nbytes, "byteOffset": positions.nbytes},
        ],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(description).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def three_mf(mesh: Mesh) -> bytes:
    vertices = rows('<vertex x="%.6f" y="%.6f" z="%.6f"/>', mesh.positions)
    triangles = rows('<triangle v1="%d" v2="%d" v3="%d"/>', mesh.triangles)
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as parts:
        parts.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Target="/3D/3dmodel.model" Id="model" '
            'Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>',
        )
        parts.writestr(
            "3D/3dmodel.model",
            '<model unit="meter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>'
            f'<object id="1"><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh>'
            '</object></resources><build><item objectid="1"/></build></model>',
        )
    return package.getvalue()
