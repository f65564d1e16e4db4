about: Bombs, fire shots and bullets strike a castle with a moat and a powder store.
size: [1024, 1024]
ticks: 900
draw:
  - {material: soil, rect: [0, 850, 1024, 174]}
  - {material: water, rect: [420, 850, 130, 80]}
  - {material: brick, rect: [600, 560, 300, 290]}
  - {material: air, rect: [612, 572, 276, 58]}
  - {material: air, rect: [612, 642, 276, 58]}
  - {material: air, rect: [612, 712, 276, 58]}
  - {material: air, rect: [612, 782, 276, 58]}
  - {material: timber, rect: [612, 630, 276, 12]}
  - {material: timber, rect: [612, 700, 276, 12]}
  - {material: timber, rect: [612, 770, 276, 12]}
  - {material: gunpowder, rect: [800, 810, 60, 30]}
  - {material: oil, rect: [640, 690, 200, 10]}
  - {material: brick, rect: [590, 440, 50, 120]}
  - {material: brick, rect: [860, 440, 50, 120]}
  - {character: guard, at: [660, 560], ragdoll: flesh}
  - {character: guard, at: [700, 560], ragdoll: flesh}
  - {character: guard, at: [740, 560], ragdoll: flesh}
  - {character: guard, at: [780, 560], ragdoll: flesh}
  - {character: guard, at: [820, 560], ragdoll: flesh}
  - {shot: [60, 800], velocity: [7, -11], gravity_scale: 1, blast_radius: 24, blast_power: 3, every: 47}
  - {shot: [60, 800], velocity: [10, -8], gravity_scale: 1, blast_radius: 32, blast_power: 3, every: 61}
  - {shot: [60, 800], velocity: [12, -6], gravity_scale: 1, blast_radius: 20, blast_power: 3, every: 37}
  - {shot: [100, 800], velocity: [7, -12], gravity_scale: 1, material: napalm, cells: 300, burning: true, every: 29}
  - {shot: [80, 700], velocity: [12, 0], digs: 400, every: 2}
