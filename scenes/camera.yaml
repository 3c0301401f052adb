# A 100 mm lens at f/1.4 with six blades: a still ball, a falling one, a spinning one, and far lamps out of focus.
version: 1
camera: {position: [0, 0.12, 1], look_at: [0, 0.06, 0], focal_length: 100, f_stop: 1.4, aperture_blades: 6, shutter_time: 0.02}
film: {size: [960, 480]}
render: {samples: 256}
environment: {color: [0.04, 0.05, 0.08]}
lights:
  - {type: rectangle, position: [-0.5, 0.7, 0.6], direction: [0.5, -0.7, -0.6], size: 0.5, strength: 9}
materials:
  check: {type: principled, roughness: 0.3, base_color: {type: checker, color1: [0.7, 0.06, 0.04], color2: 0.8, scale: [12, 6]}}
  lamp: {type: emitter, radiance: 25, temperature: 2800}
objects:
  - {type: quad, corner: [-2, 0, 2], edge_u: [4, 0, 0], edge_v: [0, 0, -2.5], material: {type: diffuse, color: 0.3}}
  - {type: sphere, radius: 0.04, material: check, transform: {translate: [-0.11, 0.04, 0]}}
  - {type: sphere, radius: 0.04, material: check, transform: {translate: [0, 0.085, 0]}, end_transform: {translate: [0, 0.04, 0]}}
  - type: sphere
    radius: 0.04
    material: check
    transform: {translate: [0.11, 0.04, 0]}
    end_transform: [{rotate: {axis: [0, 1, 0], angle: 60}}, {translate: [0.11, 0.04, 0]}]
  - {type: sphere, center: [-0.55, 0.05, -3], radius: 0.02, material: lamp}
  - {type: sphere, center: [-0.28, 0.12, -3], radius: 0.02, material: lamp}
  - {type: sphere, center: [0.3, 0.1, -3], radius: 0.02, material: lamp}
  - {type: sphere, center: [0.55, 0.03, -3], radius: 0.02, material: lamp}
