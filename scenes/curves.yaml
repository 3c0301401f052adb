# A Bézier curve with its control polygon, a B-spline that tapers, and a closed one of glass.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 2.6, 8], look_at: [0, 1, 0], fov: 24}
film: {size: [800, 320]}
objects:
  - {type: curves, positions: &controls [[-3.6, 0.12, 0], [-3.2, 2.2, 0], [-1.4, 2, 0], [-1.7, 0.12, 0]], radius: 0.12, material: red}
  - {type: points, positions: *controls, radius: 0.07, material: blue}
  - type: curves
    positions: [[-3.6, 0.12, 0], [-3.6, 0.12, 0], [-3.2, 2.2, 0], [-3.2, 2.2, 0], [-3.2, 2.2, 0], [-1.4, 2, 0],
                [-1.4, 2, 0], [-1.4, 2, 0], [-1.7, 0.12, 0], [-1.7, 0.12, 0]]
    radius: 0.015
    material: blue
  - type: curves
    basis: bspline
    positions: [
      [0.75, 0.02, 0], [0, 0.13, 0.75], [-0.75, 0.24, 0], [0, 0.35, -0.75],
      [0.75, 0.46, 0], [0, 0.57, 0.75], [-0.75, 0.68, 0], [0, 0.79, -0.75],
      [0.75, 0.9, 0], [0, 1.01, 0.75], [-0.75, 1.12, 0], [0, 1.23, -0.75],
      [0.75, 1.34, 0], [0, 1.45, 0.75], [-0.75, 1.56, 0], [0, 1.67, -0.75],
      [0.75, 1.78, 0], [0, 1.89, 0.75], [-0.75, 2, 0], [0, 2.11, -0.75],
    ]
    radii: [0.16, 0.152, 0.145, 0.138, 0.13, 0.122, 0.115, 0.108, 0.1, 0.0925, 0.085, 0.0775, 0.07, 0.0625, 0.055, 0.0475, 0.04, 0.0325, 0.025, 0.0175]
    material: gold
  - type: curves
    basis: bspline
    positions: [[0, -1.1, 0], [1.1, 0, 0.5], [0, 1.1, 0], [-1.1, 0, 0.5], [0, -1.1, 0], [1.1, 0, 0.5], [0, 1.1, 0]]
    radius: 0.25
    material: glass
    transform: {translate: [2.5, 0.99, 0]}
