# An infinite floor under a sky, and some paints, for other scenes to include.
environment: {color: [0.5, 0.58, 0.7]}
lights:
  - {type: sun, direction: [1, -1.5, -1], irradiance: 2, angle: 5}
materials:
  red: {type: principled, base_color: [0.65, 0.1, 0.07], roughness: 0.35}
  blue: {type: principled, base_color: [0.1, 0.25, 0.6], roughness: 0.35}
  clay: {type: principled, base_color: [0.75, 0.5, 0.25]}
  gold: {type: metal, color: [0.95, 0.7, 0.3], roughness: 0.3}
  glass: {type: glass}
objects:
  - {type: plane, material: {type: diffuse, color: {type: checker, scale: 1, color1: 0.55, color2: 0.35}}}
