# Two fractals on a floor: 820 spheres of very different sizes, and 4,096 triangles.
#   lucida compare scenes/accelerators.yaml --accelerators --seconds 2
version: 1
camera: {position: [0.3, 3, 8.5], look_at: [0, 1.35, 0], fov: 32}
film: {size: [480, 300]}
render: {integrator: whitted, accelerator: kd_tree, samples: 16}
environment: {color: [0.35, 0.42, 0.55]}
lights:
  - {type: sun, direction: [0.5, -1, -0.6], irradiance: [2.6, 2.3, 1.9]}
materials:
  brass: {type: metal, color: [0.9, 0.7, 0.35]}
  clay: {type: diffuse, color: [0.7, 0.2, 0.12]}
objects:
  - {type: quad, corner: [-8, 0, 5], edge_u: [16, 0, 0], edge_v: [0, 0, -12], material: {type: diffuse, color: 0.5}}

  # Each ball bears nine of a third of its size.
  - {type: sphere, name: ball, material: brass, enabled: false}
  - type: instance
    name: balls9
    object: ball
    enabled: false
    transforms: &buds [
      0, 0.3333, 0, 1.3333,  0, 0, -0.3333, 0,  -0.3333, 0, 0, 0,
      0.2887, 0.1667, 0, 0.6667,  0, 0, -0.3333, 0,  -0.1667, 0.2887, 0, 1.1547,
      0.2887, -0.1667, 0, -0.6667,  0, 0, -0.3333, 0,  0.1667, 0.2887, 0, 1.1547,
      0, -0.3333, 0, -1.3333,  0, 0, -0.3333, 0,  0.3333, 0, 0, 0,
      -0.2887, -0.1667, 0, -0.6667,  0, 0, -0.3333, 0,  0.1667, -0.2887, 0, -1.1547,
      -0.2887, 0.1667, 0, 0.6667,  0, 0, -0.3333, 0,  -0.1667, -0.2887, 0, -1.1547,
      0.1667, 0.1667, 0.2357, 0.6667,  0, 0.2722, -0.1925, 1.0887,  -0.2887, 0.0962, 0.1361, 0.3849,
      0.1667, -0.1667, -0.2357, -0.6667,  0, 0.2722, -0.1925, 1.0887,  0.2887, 0.0962, 0.1361, 0.3849,
      -0.3333, 0, 0, 0,  0, 0.2722, -0.1925, 1.0887,  0, -0.1925, -0.2722, -0.7698]
  - {type: instance, name: balls81, object: balls9, transforms: *buds, enabled: false}
  - {type: instance, object: ball, transform: &left {translate: [-1.7, 1, 0]}}
  - {type: instance, object: balls9, transform: *left}
  - {type: instance, object: balls81, transform: *left}
  - {type: instance, object: balls81, transforms: *buds, transform: *left}

  # Each pyramid is made of four of half its size.
  - type: mesh
    name: pyramid
    material: clay
    enabled: false
    positions: [0, 0, 1.155,  1, 0, -0.577,  -1, 0, -0.577,  0, 1.633, 0]
    indices: [0, 2, 1,  0, 1, 3,  1, 2, 3,  2, 0, 3]
  - type: instance
    name: pyramids4
    object: pyramid
    enabled: false
    transforms: &halves [
      0.5, 0, 0, 0,  0, 0.5, 0, 0,  0, 0, 0.5, 0.5775,
      0.5, 0, 0, 0.5,  0, 0.5, 0, 0,  0, 0, 0.5, -0.2885,
      0.5, 0, 0, -0.5,  0, 0.5, 0, 0,  0, 0, 0.5, -0.2885,
      0.5, 0, 0, 0,  0, 0.5, 0, 0.8165,  0, 0, 0.5, 0]
  - {type: instance, name: pyramids16, object: pyramids4, transforms: *halves, enabled: false}
  - {type: instance, name: pyramids64, object: pyramids16, transforms: *halves, enabled: false}
  - {type: instance, name: pyramids256, object: pyramids64, transforms: *halves, enabled: false}
  - type: instance
    object: pyramids256
    transforms: *halves
    transform: [{scale: 1.7}, {rotate: {axis: [0, 1, 0], angle: 25}}, {translate: [1.9, 0.001, 0]}]
