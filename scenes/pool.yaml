# A pool in the sun. Its caustics are seen through the water, so only vcm and photon draw them.
version: 1
camera: {position: [0.6, 3.4, 5.2], look_at: [0, -0.9, 0.2], fov: 42}
film: {size: [640, 400]}
render: {integrator: vcm, samples: 64, max_bounces: 12}
environment: {color: [0.2, 0.3, 0.45]}
lights:
  - {type: sun, direction: [0.35, -1, -0.25], irradiance: [2.6, 2.45, 2.2]}
textures:
  grid: {type: coordinates, source: world, transform: [{translate: [0.01, 0.01, 0.01]}, {scale: 2}]}
materials:
  tiles: {type: diffuse, color: {type: checker, coordinates: grid, scale: 1, color1: 0.8, color2: [0.6, 0.72, 0.8]}}
  stone: {type: diffuse, color: [0.55, 0.48, 0.4]}
  water:
    type: glass
    ior: 1.33
    attenuation_color: [0.6, 0.88, 0.93]
    normal: {type: bump, height: {type: noise, scale: 1.8, octaves: 1}, distance: 0.25}
objects:
  - name: basin
    type: mesh
    material: tiles
    positions: [-3,0,2, 3,0,2, 3,0,-2, -3,0,-2, -3,-1.5,2, 3,-1.5,2, 3,-1.5,-2, -3,-1.5,-2]
    indices: [[4, 5, 6, 7], [0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7]]
  - name: terrace
    type: mesh
    material: stone
    positions: [-3,0,2, 3,0,2, 3,0,-2, -3,0,-2, -500,0,500, 500,0,500, 500,0,-500, -500,0,-500]
    indices: [[4, 5, 1, 0], [5, 6, 2, 1], [6, 7, 3, 2], [7, 4, 0, 3]]
  # The water reaches into the walls, so that no air lies between them.
  - name: water
    type: mesh
    material: water
    positions: [-4,-0.25,3, 4,-0.25,3, 4,-0.25,-3, -4,-0.25,-3, -4,-2,3, 4,-2,3, 4,-2,-3, -4,-2,-3]
    indices: [[0, 1, 2, 3], [7, 6, 5, 4], [4, 5, 1, 0], [5, 6, 2, 1], [6, 7, 3, 2], [7, 4, 0, 3]]
  - {name: ball, type: sphere, center: [1.2, -0.1, -0.4], radius: 0.45, material: {type: principled, base_color: [0.8, 0.1, 0.05], roughness: 0.3}}
