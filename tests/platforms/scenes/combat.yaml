about: Damage, shots, sprays, coatings, a flyer and a ragdoll
size: [200, 80]
seed: 9
materials: ../materials.yaml
draw:
  - {material: wall, rect: [0, 70, 200, 10]}
  - {material: plank, rect: [120, 30, 12, 40]}
  - {material: grit, circle: [160, 62, 7]}
  - {material: plank, rect: [95, 60, 10, 10], body: crate}
  - {character: hero, at: [15, 70], breath: 30}
  - {character: guard, at: [70, 70], health: 40, ragdoll: plank, harm: {corrosion: 2}}
  - {character: bat, at: [150, 25], size: [5, 5], gravity_scale: 0}
  - {character: bat, move: -0.3, dive: 0.1}
  - {material: etch, circle: [20, 62, 1], velocity: [6, -1], every: 2, until: 40}
  - {material: juice, circle: [50, 50, 1], velocity: [-4, 0], every: 2, until: 60}
  - {shot: [15, 63], velocity: [9, 0], by: hero, pierces: 1, knockback: 2, every: 20, until: 200}
  - {shot: [15, 50], velocity: [5, 0.1], radius: 2, digs: 900, debris: true, tick: 60}
  - {shot: [190, 20], velocity: [-1, 0], gravity_scale: 1, bounces: 50, lifetime: 150, blast_radius: 12}
  - {shot: [30, 30], velocity: [3, -1], gravity_scale: 1, material: fuel, burning: true, tick: 220}
  - {damage: 2, circle: [126, 64, 8], every: 3, tick: 100, until: 300}
