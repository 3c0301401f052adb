# A rock of 49,152 triangles, simplified to 1% of them, and regularised.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 3, 8], look_at: [0, 0.9, 0], fov: 20}
film: {size: [800, 320]}
materials:
  # Clay, with dark edges.
  wire:
    type: diffuse
    color:
      type: ramp
      blend: constant
      colors: [[0.75, 0.5, 0.25], [0.05, 0.03, 0.02]]
      positions: [0, 0.01]
      factor: {type: math, operation: less_than, a: {type: coordinates, source: barycentric}, b: 0.06}
objects:
  - &rock
    type: mesh
    file: models/cube.obj
    subdivision: 6
    displacement: {type: noise, scale: 1.5, octaves: 1}
    displacement_scale: 0.8
    displacement_midlevel: 0.4
    material: clay
    transform: {translate: [-2.3, 0.9, 0]}
  - {<<: *rock, simplify: 0.01, smooth_angle: 0, material: wire, transform: {translate: [0, 0.9, 0]}}
  - {<<: *rock, regularize: true, edge_length: 0.14, material: wire, transform: {translate: [2.3, 0.9, 0]}}
