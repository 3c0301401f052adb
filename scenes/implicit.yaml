# Distance functions cut and blended, the latter in glass, and two surfaces from their equations.
version: 1
include: [models/checkered-stage.yaml]
camera: {position: [0, 3.4, 8.5], look_at: [0, 0.8, 0], fov: 21}
film: {size: [800, 320]}
objects:
  - type: implicit
    formula: >
      difference(intersection(box(x, y, z, 1.4, 1.4, 1.4), sphere(x, y, z, 0.92)),
                 cylinder(x, y, z, 0.4, 2), cylinder(y, x, z, 0.4, 2), cylinder(x, z, y, 0.4, 2))
    material: red
    transform: [{rotate: {axis: [0, 1, 0], angle: 45}}, {translate: [-3, 0.7, 0]}]
  - type: implicit
    formula: smooth_union(torus(x, y - 0.25, z, 0.6, 0.24), sphere(x, y - 0.95, z, 0.5), 0.5)
    material: glass
    transform: {translate: [-1, 0, 0]}
  - type: implicit
    formula: x^4 + y^4 + z^4 - 5*(x^2 + y^2 + z^2) + 11.8 = 0
    bounds: [[-3, -3, -3], [3, 3, 3]]
    material: gold
    transform: [{scale: 0.32}, {rotate: {axis: [0, 1, 0], angle: 20}}, {translate: [1, 0.73, 0]}]
  - type: implicit
    formula: intersection(abs(sin(x)*cos(y) + sin(y)*cos(z) + sin(z)*cos(x)) - 0.25, sphere(x, y, z, 7))
    material: blue
    transform: [{scale: 0.12}, {translate: [3, 0.84, 0]}]
