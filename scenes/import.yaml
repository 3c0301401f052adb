# A glTF model and two instances of it, on a stage from another file.
version: 1
include: [models/stage.yaml]
camera: {position: [0.8, 2.2, 5.5], look_at: [0, 0.5, 0], fov: 30}
film: {size: [640, 360]}
objects:
  - {type: mesh, name: gems, file: models/gems.gltf}
  - {type: instance, object: gems, transform: {translate: [-1.9, 0, -1]}}
  - {type: instance, object: gems, transform: {translate: [1.9, 0, -1]}, material: {type: glass}}
