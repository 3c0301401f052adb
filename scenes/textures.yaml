# Texture graphs: marble from noise, cells, hammered metal, glowing cracks and vertex colours.
version: 1
camera: {position: [0, 3, 10], look_at: [0, 0.8, 0], fov: 20}
film: {size: [960, 400]}
render: {samples: 64}
environment: {type: sky, sun_elevation: 40, sun_azimuth: -120, sun_angle: 5}
textures:
  veins:
    type: math
    operation: sine
    a: {type: math, operation: multiply_add, a: {type: noise, scale: 1.5, octaves: 6}, b: 22, c: {type: math, operation: dot, a: {type: coordinates, source: object}, b: [3, 6, 0]}}
  cracks: {type: voronoi, scale: 3, output: edge}
materials:
  marble: {type: principled, roughness: 0.15, base_color: {type: ramp, factor: veins, colors: [[0.8, 0.78, 0.72], [0.6, 0.62, 0.6], [0.03, 0.12, 0.1]], positions: [0, 0.8, 1]}}
  mosaic: {type: principled, roughness: 0.3, base_color: {type: voronoi, scale: 4, output: color}}
  hammered: {type: metal, measured: copper, roughness: 0.2, normal: {type: bump, distance: 0.03, height: {type: math, operation: power, a: {type: voronoi, scale: 5}, b: 2}}}
  embers:
    type: principled
    base_color: 0.03
    roughness: 0.8
    emission: {type: ramp, factor: cracks, colors: [[6, 1.5, 0.15], [0.6, 0.03, 0], [0, 0, 0]], positions: [0, 0.025, 0.06]}
objects:
  - type: mesh
    positions: [[-6, 0, 4], [6, 0, 4], [6, 0, -3], [-6, 0, -3]]
    indices: [[0, 1, 2, 3]]
    colors: [[0.7, 0.3, 0.2, 1], [0.2, 0.4, 0.7, 1], [0.5, 0.5, 0.5, 1], [0.5, 0.5, 0.5, 1]]
    material: {type: diffuse, color: {type: vertex_color}}
  - {type: sphere, center: [-3, 0.9, 0], radius: 0.9, material: marble}
  - {type: sphere, center: [-1, 0.9, 0], radius: 0.9, material: mosaic}
  - {type: sphere, center: [1, 0.9, 0], radius: 0.9, material: hammered}
  - {type: sphere, center: [3, 0.9, 0], radius: 0.9, material: embers}
