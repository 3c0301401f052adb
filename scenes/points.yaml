# One cloud of 4,000 coloured points, with a small radius and with the one that suits their spacing.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 6, 7], look_at: [0, 0.6, 0], fov: 20}
film: {size: [800, 320]}
objects:
  - {type: points, file: models/knot.ply, radius: 0.04, transform: [{scale: 0.5}, {translate: [-1.8, 0.75, 0]}]}
  - {type: points, file: models/knot.ply, transform: [{scale: 0.5}, {translate: [1.8, 0.75, 0]}]}
