# 9 x 9 views of three balls, which are 3, 5 and 9 away.
#   lucida render scenes/light-field.yaml -o field.exr
#   lucida refocus field.exr -o near.png --focus 3
version: 1
camera: {type: light_field, views: [9, 9], aperture_radius: 0.15, position: [0, 0.9, 5], look_at: [0, 0.35, 0], fov: 24}
film: {size: [2880, 1800], filter: box}
render: {samples: 2, max_bounces: 4}
environment: {color: [0.4, 0.48, 0.6]}
lights:
  - {type: sun, direction: [0.6, -1, -0.7], angle: 4, irradiance: [2.4, 2.2, 1.9]}
materials:
  floor: {type: diffuse, color: {type: checker, color1: 0.25, color2: 0.5, scale: 80}}
  red: {type: diffuse, color: {type: checker, color1: [0.7, 0.05, 0.03], color2: 0.85, scale: [20, 10]}}
  green: {type: diffuse, color: {type: checker, color1: [0.05, 0.4, 0.1], color2: 0.85, scale: [20, 10]}}
  blue: {type: diffuse, color: {type: checker, color1: [0.03, 0.12, 0.6], color2: 0.85, scale: [20, 10]}}
objects:
  - {type: quad, corner: [-20, 0, 20], edge_u: [40, 0, 0], edge_v: [0, 0, -40], material: floor}
  - {type: sphere, center: [-0.55, 0.33, 1.85], radius: 0.33, material: red}
  - {type: sphere, center: [0.05, 0.45, -0.3], radius: 0.45, material: green}
  - {type: sphere, center: [1.7, 0.75, -4.6], radius: 0.75, material: blue}
