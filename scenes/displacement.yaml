# A subdivided cube, displaced by two textures. Unlike bumps, these show in the outline and the shadow.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 3, 8], look_at: [0, 1, 0], fov: 19}
film: {size: [800, 320]}
objects:
  - type: mesh
    file: models/cube.obj
    subdivision: 7
    displacement: {type: noise, scale: 2, octaves: 6}
    displacement_scale: 0.7
    displacement_midlevel: 0.5
    material: clay
    transform: [{scale: 1.2}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [-1.6, 1.05, 0]}]
  - type: mesh
    file: models/cube.obj
    subdivision: 7
    displacement: {type: voronoi, scale: 4}
    displacement_scale: -0.25
    displacement_midlevel: 0.5
    material: red
    transform: [{scale: 1.2}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [1.6, 1.05, 0]}]
