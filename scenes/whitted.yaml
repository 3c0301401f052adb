# After Turner Whitted's picture of 1980: a hollow glass ball and a mirror ball over a chequered floor.
version: 1
camera: {position: [0, 1.9, 6], look_at: [0, 1.35, 0], fov: 38}
film: {size: [720, 540]}
render: {integrator: whitted, samples: 32}
environment: {color: [0.1, 0.25, 0.7]}
materials:
  floor: {type: diffuse, color: {type: checker, color1: [0.8, 0.03, 0.02], color2: [0.85, 0.75, 0.05], scale: [12, 30]}}
  mirror: {type: metal, color: 0.8}
  glass: {type: glass, ior: 1.5}
  air: {type: glass, ior: 1}
lights:
  - {type: sun, direction: [-0.25, -1, -0.5], irradiance: [3.2, 3, 2.6]}
objects:
  - {type: quad, corner: [-2.6, 0, 4], edge_u: [7.2, 0, 0], edge_v: [0, 0, -18], material: floor}
  - {type: sphere, center: [-0.35, 1.9, 1.3], radius: 0.85, material: glass}
  - {type: sphere, center: [-0.35, 1.9, 1.3], radius: 0.82, material: air}
  - {type: sphere, center: [1.2, 1.2, -0.3], radius: 0.85, material: mirror}
