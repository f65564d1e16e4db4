about: Rain and lightning fall on a wood, a muddy hill and a sea with boats.
size: [1024, 1024]
ticks: 900
ambient: 0.4
draw:
  - {material: stone, rect: [0, 980, 1024, 44]}
  - {material: soil, circle: [200, 1100, 380]}
  - {material: dirt, circle: [200, 1080, 380], only_air: true}
  - {material: water, rect: [480, 820, 544, 160], only_air: true}
  - {material: leaves, circle: [100, 630, 30], density: 0.8}
  - {material: wood, rect: [97, 630, 6, 120]}
  - {material: leaves, circle: [200, 590, 30], density: 0.8}
  - {material: wood, rect: [197, 590, 6, 150]}
  - {material: leaves, circle: [300, 640, 30], density: 0.8}
  - {material: wood, rect: [297, 640, 6, 110]}
  - {material: wood, rect: [600, 800, 70, 14], body: boat}
  - {material: wood, rect: [730, 800, 70, 14], body: boat}
  - {material: wood, rect: [860, 800, 70, 14], body: boat}
  - {material: metal, rect: [540, 700, 2, 280]}
  - {material: water, rect: [0, 0, 1024, 1], every: 1, density: 0.08}
  - {lightning: true, rect: [0, 0, 1024, 1], every: 45}
  - {wind: -0.8}
