# A room that the sky lights through one window, which path learns to find.
version: 1
camera: {position: [2.6, 1.3, 2.7], look_at: [-0.6, 0.95, -0.6], up: [0, 1, 0], fov: 52}
film: {size: [400, 300], filter: box}
render: {samples: 64, max_bounces: 16}
environment: {color: [17, 19, 22]}
materials:
  plaster: {type: diffuse, color: [0.8, 0.77, 0.72]}
  boards: {type: diffuse, color: [0.5, 0.32, 0.18]}
  paint: {type: diffuse, color: [0.25, 0.45, 0.5]}
  clay: {type: diffuse, color: [0.75, 0.25, 0.15]}
  steel: {type: metal, color: [0.85, 0.85, 0.85], roughness: 0.3}
objects:
  - {type: quad, corner: [-3, 0, 3], edge_u: [6, 0, 0], edge_v: [0, 0, -5], material: boards}
  - {type: quad, corner: [-3, 2.8, 3], edge_u: [0, 0, -5], edge_v: [6, 0, 0], material: plaster}
  - {type: quad, corner: [-3, 0, -2], edge_u: [6, 0, 0], edge_v: [0, 2.8, 0], material: paint}
  - {type: quad, corner: [3, 0, 3], edge_u: [-6, 0, 0], edge_v: [0, 2.8, 0], material: plaster}
  - {type: quad, corner: [3, 0, -2], edge_u: [0, 0, 5], edge_v: [0, 2.8, 0], material: plaster}
  # The wall around the window, and its sill, lintel and sides.
  - {type: quad, corner: [-3, 0, 3], edge_u: [0, 0, -5], edge_v: [0, 1, 0], material: plaster}
  - {type: quad, corner: [-3, 2.2, 3], edge_u: [0, 0, -5], edge_v: [0, 0.6, 0], material: plaster}
  - {type: quad, corner: [-3, 1, 3], edge_u: [0, 0, -2.6], edge_v: [0, 1.2, 0], material: plaster}
  - {type: quad, corner: [-3, 1, -0.8], edge_u: [0, 0, -1.2], edge_v: [0, 1.2, 0], material: plaster}
  - {type: quad, corner: [-3, 1, 0.4], edge_u: [0, 0, -1.2], edge_v: [-0.3, 0, 0], material: plaster}
  - {type: quad, corner: [-3, 2.2, 0.4], edge_u: [-0.3, 0, 0], edge_v: [0, 0, -1.2], material: plaster}
  - {type: quad, corner: [-3, 1, -0.8], edge_u: [0, 1.2, 0], edge_v: [-0.3, 0, 0], material: plaster}
  - {type: quad, corner: [-3, 1, 0.4], edge_u: [-0.3, 0, 0], edge_v: [0, 1.2, 0], material: plaster}
  - {type: sphere, center: [-1.2, 0.6, -0.7], radius: 0.6, material: plaster}
  - {type: sphere, center: [0.4, 0.45, -0.6], radius: 0.45, material: steel}
  - {type: sphere, center: [-0.5, 0.3, 0.7], radius: 0.3, material: clay}
