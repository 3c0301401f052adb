# Principled layers, measured metals and glass. The ball on the right is a liquid inside a shell of glass.
version: 1
camera: {position: [0, 5.2, 11], look_at: [0, 0.55, 0], fov: 21}
film: {size: [960, 480]}
render: {samples: 128}
environment: {color: [0.25, 0.27, 0.3]}
lights:
  - {type: rectangle, position: [-4, 7, 3], direction: [4, -7, -3], size: [5, 4], strength: 420}
  - {type: disk, position: [6, 4, -4], direction: [-6, -4, 4], radius: 1.5, strength: 120, temperature: 3500}
objects:
  - type: quad
    corner: [-30, 0, 30]
    edge_u: [60, 0, 0]
    edge_v: [0, 0, -60]
    material: {type: diffuse, color: {type: checker, color1: 0.5, color2: 0.3, scale: 120}}
  - &ball {type: sphere, radius: 0.7, center: [-3.3, 0.7, -1.3], material: {type: principled, base_color: [0.7, 0.1, 0.05], roughness: 0.3}}
  - {<<: *ball, center: [-1.65, 0.7, -1.3], material: {type: principled, base_color: [0.05, 0.2, 0.6], metallic: 1, roughness: 0.45, coat: 1}}
  - {<<: *ball, center: [0, 0.7, -1.3], material: {type: principled, base_color: [0.15, 0.01, 0.12], specular: 0, sheen: 1, sheen_color: [1, 0.6, 0.9]}}
  - {<<: *ball, center: [1.65, 0.7, -1.3], material: {type: metal, measured: gold, roughness: 0.25}}
  - {<<: *ball, center: [3.3, 0.7, -1.3], material: {type: metal, measured: aluminium, roughness: 0.4, anisotropy: 0.9}}
  - {<<: *ball, center: [-3, 0.7, 1.4], material: {type: glass, roughness: 0.3}}
  - {<<: *ball, center: [-1.5, 0.7, 1.4], material: {type: glass, attenuation_color: [0.2, 0.75, 0.45]}}
  - {<<: *ball, center: [0, 0.7, 1.4], material: {type: glass, thin: true, color: [1, 0.9, 0.7]}}
  - <<: *ball
    center: [1.5, 0.7, 1.4]
    material:
      type: mix
      first: {type: transparent}
      second: {type: principled, base_color: [0.9, 0.5, 0.1], translucency: 0.4}
      factor: {type: checker, color1: 0, color2: 1, scale: [12, 6]}
  - {<<: *ball, center: [3, 0.7, 1.4], material: {type: glass}}
  - {<<: *ball, center: [3, 0.7, 1.4], radius: 0.58, material: {type: glass, ior: 1.33, attenuation_color: [0.8, 0.1, 0.15]}}
