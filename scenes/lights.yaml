# Lamps in lumens and kelvins, under a twilight sky, exposed as a real camera would.
version: 1
camera: {position: [0, 1.4, 6], look_at: [0, 0.9, 0], focal_length: 35, f_stop: 4, shutter_time: 0.125, iso: 400, physical_exposure: true}
film: {size: [960, 480]}
render: {samples: 128}
environment: {type: sky, sun_elevation: -7, sun_azimuth: 20, strength: 1}
lights:
  - {type: spot, position: [-2.2, 2.2, -0.6], direction: [0, -1, -0.3], angle: 60, strength: 250, unit: lumens, temperature: 2700}
  - {type: sphere, position: [-0.7, 1.3, -0.4], radius: 0.1, strength: 300, unit: lumens, temperature: 3200, visible_to_camera: true}
  - {type: disk, position: [0.8, 1.7, -0.4], direction: [0, -1, 0.3], radius: 0.25, strength: 300, unit: lumens, temperature: 5000, visible_to_camera: true}
  - {type: rectangle, position: [3, 0.7, 0], direction: [-1, 0, 0.4], size: [0.3, 1.2], color: [0.3, 0.6, 1], strength: 400, unit: nits, visible_to_camera: true}
objects:
  - {type: quad, corner: [-50, 0, 50], edge_u: [100, 0, 0], edge_v: [0, 0, -100], material: {type: principled, base_color: 0.3, roughness: 0.25}}
  - {type: quad, corner: [-3.3, 0, -1], edge_u: [6.6, 0, 0], edge_v: [0, 2, 0], material: {type: diffuse, color: 0.6}}
  - {name: ball, type: sphere, center: [0, 0.3, -0.4], radius: 0.3, material: {type: principled}, enabled: false}
  - {type: instance, object: ball, transforms: [[1,0,0,-2.2, 0,1,0,0, 0,0,1,0], [1,0,0,-0.7, 0,1,0,0, 0,0,1,0], [1,0,0,0.8, 0,1,0,0, 0,0,1,0], [1,0,0,2.1, 0,1,0,0, 0,0,1,0]]}
