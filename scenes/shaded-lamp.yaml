# A room that is lit only by way of its ceiling, and a spotlight through a glass ball. Paths from the lights find both.
version: 1
camera: {position: [0, 1.3, 3.9], look_at: [0, 1.15, 0], fov: 42}
film: {size: [640, 400]}
render: {integrator: bdpt, samples: 64, max_bounces: 12}
materials:
  brass: {type: metal, color: [0.8, 0.6, 0.3], roughness: 0.4}
objects:
  - name: room
    type: mesh
    material: {type: diffuse, color: [0.62, 0.6, 0.56]}
    positions: [-2,0,-1, 2,0,-1, 2,0,4, -2,0,4, -2,2.5,-1, 2,2.5,-1, 2,2.5,4, -2,2.5,4]
    indices: [[3, 2, 1, 0], [4, 5, 6, 7], [7, 6, 2, 3], [6, 5, 1, 2], [5, 4, 0, 1], [4, 7, 3, 0]]
  - name: lamp
    type: mesh
    material: brass
    positions: [-0.02,0,-0.02, 0.02,0,-0.02, 0.02,0,0.02, -0.02,0,0.02, -0.02,1.7,-0.02, 0.02,1.7,-0.02, 0.02,1.7,0.02, -0.02,1.7,0.02,
                -0.25,2.05,-0.25, 0.25,2.05,-0.25, 0.25,2.05,0.25, -0.25,2.05,0.25]
    indices: [[0, 4, 5, 1], [1, 5, 6, 2], [2, 6, 7, 3], [3, 7, 4, 0], [4, 8, 9, 5], [5, 9, 10, 6], [6, 10, 11, 7], [7, 11, 8, 4]]
    transform: {translate: [-1.1, 0, -0.2]}
  - {name: bulb, type: sphere, center: [-1.1, 1.87, -0.2], radius: 0.04, material: {type: emitter, radiance: [1500, 1200, 850]}}
  - {name: spot, type: quad, corner: [1.8, 1.7, 0.1], edge_u: [0, 0, 0.06], edge_v: [-0.04, 0.04, 0], material: {type: emitter, radiance: [900, 1000, 1200]}}
  - {name: ball, type: sphere, center: [0.7, 0.4, 0.1], radius: 0.4, material: {type: glass}}
