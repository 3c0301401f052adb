# Three balls to lay over any background: their shadows are in the alpha. An EXR also gets the passes.
version: 1
camera: {position: [0, 2.2, 7], look_at: [0, 0.7, 0], fov: 28}
film:
  size: [640, 400]
  transparent: true
  denoise: true
  exposure: 0.5
  view: filmic
  passes: [albedo, normal, depth, object_id]
render: {samples: 512, noise: 0.05}
environment: {color: [0.5, 0.55, 0.65]}
objects:
  - {type: quad, corner: [-20, 0, 20], edge_u: [40, 0, 0], edge_v: [0, 0, -40], shadow_catcher: true}
  - {type: sphere, id: 1, center: [-1.4, 0.6, 0.4], radius: 0.6, material: {type: diffuse, color: [0.7, 0.1, 0.05]}}
  - {type: sphere, id: 2, center: [0, 0.9, -0.5], radius: 0.9, material: {type: metal, color: [0.95, 0.7, 0.35], roughness: 0.3}}
  - {type: sphere, id: 3, center: [1.2, 0.45, 0.8], radius: 0.45, material: {type: diffuse, color: [0.1, 0.25, 0.7]}}
  - {type: sphere, center: [-5, 8, 3], radius: 1.2, material: {type: emitter, radiance: [70, 64, 55]}}
