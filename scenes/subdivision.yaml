# A cube after one and four levels of Catmull-Clark, with creases around its top, and after two levels of Loop's scheme.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 4, 8], look_at: [0, 0.7, 0], fov: 20}
film: {size: [800, 320]}
objects:
  - type: mesh
    file: models/cube.obj
    subdivision: 1
    smooth_angle: 0
    material: clay
    transform: [{scale: 0.8}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [-2.78, 0.7, 0]}]
  - type: mesh
    file: models/cube.obj
    subdivision: 4
    material: clay
    transform: [{scale: 0.8}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [-0.93, 0.7, 0]}]
  - type: mesh
    file: models/cube.obj
    subdivision: 4
    creases: [[6, 7], [7, 3], [3, 2], [2, 6]]
    material: red
    transform: [{scale: 0.8}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [0.93, 0.7, 0]}]
  - type: mesh
    file: models/cube.obj
    subdivision: 2
    subdivision_scheme: loop
    smooth_angle: 0
    material: blue
    transform: [{scale: 0.8}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [2.78, 0.7, 0]}]
