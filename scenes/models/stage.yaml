# A floor under a sky, for other scenes to include.
environment: {color: [0.45, 0.55, 0.7]}
lights:
  - {type: sun, direction: [1, -1.5, -1], irradiance: 2, angle: 5}
objects:
  - {type: quad, corner: [-50, 0, 50], edge_u: [100, 0, 0], edge_v: [0, 0, -100], material: {type: diffuse, color: 0.5}}
