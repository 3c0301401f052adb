# Blinn-Phong highlights of growing exponent, under three coloured points, a sun and a soft panel.
version: 1
camera: {position: [0, 3, 9], look_at: [0, 0.7, 0], fov: 26}
film: {size: [800, 400]}
render: {integrator: whitted, samples: 32, ambient: 0.5}
materials:
  floor: {type: blinn_phong, ambient: 0.04, diffuse: 0.3, specular: 0.05, exponent: 10}
  clay: {type: blinn_phong, ambient: [0.1, 0.02, 0.01], diffuse: [0.6, 0.15, 0.08], specular: 0.15, exponent: 5}
  wax: {type: blinn_phong, ambient: [0.1, 0.08, 0.01], diffuse: [0.6, 0.5, 0.08], specular: 0.3, exponent: 25}
  plastic: {type: blinn_phong, ambient: [0.01, 0.08, 0.03], diffuse: [0.08, 0.5, 0.2], specular: 0.5, exponent: 120}
  enamel: {type: blinn_phong, ambient: [0.01, 0.03, 0.1], diffuse: [0.08, 0.2, 0.6], specular: 0.8, exponent: 600}
  panel: {type: emitter, radiance: 3}
lights:
  - {type: point, position: [-5, 4, 4], intensity: [22, 14, 8]}
  - {type: point, position: [5, 3, 4], intensity: [7, 11, 20]}
  - {type: point, position: [0, 4, -5], intensity: [10, 10, 10]}
  - {type: sun, direction: [0.1, -0.5, -1], irradiance: 0.2}
objects:
  - {type: quad, corner: [-40, 0, 40], edge_u: [80, 0, 0], edge_v: [0, 0, -80], material: floor}
  - {type: quad, corner: [-1, 6, 1], edge_u: [2, 0, 0], edge_v: [0, 0, 2], material: panel}
  - {type: sphere, center: [-2.85, 0.8, 0], radius: 0.8, material: clay}
  - {type: sphere, center: [-0.95, 0.8, 0], radius: 0.8, material: wax}
  - {type: sphere, material: plastic, transform: [{scale: [0.65, 1, 0.65]}, {translate: [0.95, 1, 0]}]}
  - {type: sphere, center: [2.85, 0.8, 0], radius: 0.8, material: enamel}
