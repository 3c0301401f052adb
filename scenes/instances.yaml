# One pyramid, copied into a pyramid of 1,024, over a shadow catcher on a transparent film.
version: 1
camera: {position: [3.2, 1.7, 2.2], look_at: [0, 0.55, 0], fov: 30}
film: {size: [720, 540], transparent: true}
environment: {type: sky, sun_azimuth: 200, sun_angle: 4}
materials:
  sand: {type: principled, base_color: [0.8, 0.55, 0.25]}
  clay: {type: principled, base_color: [0.6, 0.15, 0.08]}
objects:
  - {type: quad, corner: [-50, 0, 50], edge_u: [100, 0, 0], edge_v: [0, 0, -100], shadow_catcher: true, material: {type: diffuse, color: 0.3}}
  - name: level0
    type: mesh
    positions: [[1, 0, 0], [-0.5, 0, -0.866], [-0.5, 0, 0.866], [0, 1.414, 0]]
    indices: [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]]
    materials: [sand, clay]
    face_materials: [0, 1, 0, 0]
    enabled: false
  - &level
    name: level1
    type: instance
    object: level0
    enabled: false
    transforms:
      - [0.5, 0, 0, 0.5,    0, 0.5, 0, 0,      0, 0, 0.5, 0]
      - [0.5, 0, 0, -0.25,  0, 0.5, 0, 0,      0, 0, 0.5, -0.433]
      - [0.5, 0, 0, -0.25,  0, 0.5, 0, 0,      0, 0, 0.5, 0.433]
      - [0.5, 0, 0, 0,      0, 0.5, 0, 0.707,  0, 0, 0.5, 0]
  - {<<: *level, name: level2, object: level1}
  - {<<: *level, name: level3, object: level2}
  - {<<: *level, name: level4, object: level3}
  - {<<: *level, name: level5, object: level4, enabled: true}
