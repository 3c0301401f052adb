# A spot, a point light and a sun, with maps so coarse that their texels show. Try each of
#   --set integrators.whitted.map_filter=3   --set integrators.whitted.map_bias=0   --set integrators.whitted.shadows=traced
version: 1
camera: {position: [0, 4.2, 6.2], look_at: [0, 0.2, 0], fov: 34}
film: {size: [640, 400]}
render: {integrator: whitted, samples: 16}
integrators:
  whitted: {shadows: map, map_size: 96}
lights:
  - {type: spot, position: [-3, 4, -1.5], direction: [3, -4, 1.7], angle: 60, intensity: [42, 30, 16]}
  - {type: point, position: [2.6, 2.4, -1.8], intensity: [2, 4, 9]}
  - {type: sun, direction: [-0.5, -1, -0.7], irradiance: 0.6}
objects:
  - {type: quad, corner: [-4, 0, 3], edge_u: [8, 0, 0], edge_v: [0, 0, -6], material: {type: diffuse, color: 0.8}}
  - {type: sphere, center: [-1.1, 0.7, 0], radius: 0.7, material: {type: principled, base_color: [0.8, 0.15, 0.1]}}
  - {type: sphere, center: [0.2, 0.3, 1.3], radius: 0.3, material: {type: diffuse, color: [0.2, 0.6, 0.3]}}
  - type: mesh
    positions: [0, 0, 1.155,  1, 0, -0.577,  -1, 0, -0.577,  0, 2, 0]
    indices: [0, 2, 1,  0, 1, 3,  1, 2, 3,  2, 0, 3]
    material: {type: diffuse, color: [0.8, 0.75, 0.5]}
    transform: [{scale: 0.7}, {rotate: {axis: [0, 1, 0], angle: 20}}, {translate: [1.1, 0, -0.3]}]
