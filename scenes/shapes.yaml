# A box, a disk and a concave polygon on an infinite plane.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 1.8, 8], look_at: [0, 0.9, 0], fov: 24}
film: {size: [800, 320]}
objects:
  - {type: box, center: [0, 0.701, 0], size: [1.4, 1.4, 1.4], material: clay, transform: [{rotate: {axis: [0, 1, 0], angle: 40}}, {translate: [-2.5, 0, 0]}]}
  - {type: disk, center: [0, 1, 0], normal: [-0.3, 0.2, 1], material: blue}
  - type: polygon
    positions: [
      [0, 1, 0], [-0.247, 0.34, 0], [-0.951, 0.309, 0], [-0.399, -0.13, 0], [-0.588, -0.809, 0],
      [0, -0.42, 0], [0.588, -0.809, 0], [0.399, -0.13, 0], [0.951, 0.309, 0], [0.247, 0.34, 0],
    ]
    material: red
    transform: [{scale: 1.1}, {translate: [2.5, 0.89, 0]}]
