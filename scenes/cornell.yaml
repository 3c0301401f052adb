# A Cornell box with a glass ball and a brushed gold one.
version: 1
camera: {position: [0, 1, 3.9], look_at: [0, 1, 0], fov: 38}
film: {size: [512, 512]}
render: {samples: 128}
materials:
  white: {type: diffuse, color: 0.73}
  red: {type: diffuse, color: [0.63, 0.06, 0.05]}
  green: {type: diffuse, color: [0.12, 0.45, 0.1]}
  gold: {type: metal, color: [0.95, 0.7, 0.35], roughness: 0.3}
  glass: {type: glass, ior: 1.5}
  lamp: {type: emitter, radiance: [15, 12.5, 9]}
objects:
  - {name: floor, type: quad, corner: [-1, 0, 1], edge_u: [2, 0, 0], edge_v: [0, 0, -2], material: white}
  - {name: ceiling, type: quad, corner: [-1, 2, -1], edge_u: [2, 0, 0], edge_v: [0, 0, 2], material: white}
  - {name: back, type: quad, corner: [-1, 0, -1], edge_u: [2, 0, 0], edge_v: [0, 2, 0], material: white}
  - {name: left, type: quad, corner: [-1, 0, 1], edge_u: [0, 0, -2], edge_v: [0, 2, 0], material: red}
  - {name: right, type: quad, corner: [1, 0, -1], edge_u: [0, 0, 2], edge_v: [0, 2, 0], material: green}
  - {name: lamp, type: quad, corner: [-0.3, 1.995, -0.25], edge_u: [0.6, 0, 0], edge_v: [0, 0, 0.5], material: lamp}
  - name: block
    type: mesh
    positions: [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1], [-1, 1, -1], [1, 1, -1], [1, 1, 1], [-1, 1, 1]]
    indices: [[7, 6, 5, 4], [3, 2, 6, 7], [2, 1, 5, 6], [1, 0, 4, 5], [0, 3, 7, 4]]
    face_sizes: [4, 4, 4, 4, 4]
    material: white
    transform: [{scale: [0.29, 1.2, 0.29]}, {rotate: {axis: [0, 1, 0], angle: 18}}, {translate: [-0.36, 0, -0.35]}]
  - {type: sphere, center: [0.45, 0.35, 0.3], radius: 0.35, material: glass}
  - {type: sphere, center: [-0.5, 0.22, 0.55], radius: 0.22, material: gold}
