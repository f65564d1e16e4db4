about: A chamber 1,200 cells under the hills, with caves all round it.
size: [768, 576]
endless: true
ambient: 0.2
sky: 1
generator:
  start: [0, 0]
  caverns: 0.3
  tunnel_spacing: [300, 120]
  layers:
    - default
    - {material: gold_ore, depth: 80, near: 24, share: 0.012, size: [30, 20], rough: 3}
draw:
  - {focus: [0, 1200]}
  - {horizon: 70, ambient_color: "#8090ff"}
  - {backdrop: true, material: slate, rect: [-500000, 100, 1000000, 999000]}
  - {material: basalt, circle: [0, 1180, 52]}
  - {material: air, circle: [0, 1180, 44]}
  - {material: basalt, rect: [-44, 1200, 89, 26]}
  - {material: gold_ore, circle: [38, 1156, 8]}
  - {material: timber, rect: [-30, 1180, 3, 20]}
  - {material: timber, rect: [-41, 1177, 20, 3]}
  - {material: nugget, circle: [22, 1195, 3]}
