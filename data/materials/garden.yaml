# Plants that grow by rules. Each counts the cells that it has grown, and so comes to an end.
vine:
  about: Hangs down from where it is drawn, and grows back when it is cut.
  keywords: [ivy, creeper]
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 500
  health: 6
  porous: true
  burns: {catches: 6, ignites: 250, lasts: 40, flames: 7}
  colors: ["#2c7c3c", "#58b048"]
  rules:
    - {if: {below: air, counter: 6-39}, then: {counter: 255}, chance: 0.003}
    - if: {below: air, right: air, above_right: air, counter: 1-39}
      then: {below: vine, right: {leaves: 0.85, flower: 0.15}, add: 1}
      mirror: true
      chance: 0.025
    - {if: {below: air, counter: 0-39}, then: {below: vine, add: 1}, chance: 0.04}
acorn:
  about: Grows into a tree on soil, dirt, mud or grass.
  keywords: [tree, nut, seed, oak]
  group: life
  phase: powder
  tags: [food, organic]
  weight: 1050
  flow: 0.3
  health: 8
  burns: {catches: 8, ignites: 250, lasts: 40}
  colors: ["#7c5020", "#a87434"]
  reactions:
    - {with: [soil, grass], side: below, takes: 60, becomes: sapling}
    - {with: [dirt, mud], side: below, takes: 60, becomes: sapling, other_becomes: root}
root:
  about: Holds a tree up in loose ground, until it is cut or burned.
  group: life
  phase: solid
  anchored: true
  tags: [wood, organic]
  weight: 700
  health: 60
  strength: 35
  conducts: 0.025
  burns: {catches: 20, lasts: 150}
  colors: ["#8c6840", "#a07c50"]
sapling:
  about: Grows a trunk, then branches, and then a crown of leaves.
  keywords: tree
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 600
  health: 5
  porous: true
  burns: {catches: 8, ignites: 250, lasts: 30}
  colors: ["#58a844", "#80cc58"]
  rules:
    - if: {above: &room [air, acorn, any water], left: *room, right: *room, counter: 0-17}
      then: {self: wood, left: wood, right: wood, above: sapling, add: 1}
      chance: 0.12
    - {if: {above: *room, counter: 0-17, right: not air}, then: {self: wood, above: sapling, add: 1}, mirror: true, chance: 0.12}
    - if: {above_left: air, above: air, above_right: air, counter: 18-28}
      then: {self: wood, above: wood, above_left: sapling, above_right: sapling, add: 2}
      chance: 0.03
    - if: {right: air, above_right: air, counter: 19-35}
      then: {self: wood, right: wood, above_right: sapling, add: 1}
      mirror: facing
      chance: 0.1
    - {if: {above: air, counter: 19-35}, then: {self: wood, above: sapling, add: 1}, chance: 0.03}
    - {if: {counter: 36-99}, then: {counter: 100}}
    - {if: {above: air, counter: 100-112}, then: {above: sapling, add: 1}, mirror: all, chance: 0.15}
    - {if: {counter: 100-255}, then: leaves, chance: 0.015}
    - {if: {above: [not air, not acorn, not any water], counter: 0-35}, then: {counter: 108}, chance: 0.01}
cactus:
  about: Grows on sand, and pricks.
  group: life
  phase: solid
  tags: [plant, organic]
  anchored: true # or its first arm would topple it
  weight: 900
  health: 15
  strength: 15
  burns: {catches: 40, lasts: 60, flames: 2, leaves: smoke}
  affects: {hurts: 30, cause: blow}
  colors: ["#3c8850", "#5ca868"]
  rules:
    - {if: {below: sand, above: air, counter: 0}, then: {above: cactus, add: 1}, chance: 0.03}
    - {if: {above: air, left: air, right: air, counter: 1-13}, then: {above: cactus, add: 1}, chance: 0.05}
    - if: {above: cactus, right: air, above_right: air, below_right: air, counter: 6}
      then: {right: cactus, counter: 100}
      mirror: true
      chance: 0.02
    - if: {left: cactus, right: air, above: air, counter: 100}
      then: {right: cactus, above_right: cactus, counter: 10}
      mirror: true
      chance: 0.05
kelp:
  about: Grows up through water.
  keywords: [seaweed, algae]
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 1150 # or it would float off a bed of sand
  health: 5
  porous: true
  colors: ["#3c6c28", "#70902c"]
  rules:
    - {if: {above: any water, counter: 6-29}, then: {counter: 255}, chance: 0.002}
    - {if: {above: any water, counter: 0-29}, then: {above: kelp, add: 1}, chance: 0.03}
coral:
  about: Branches out under water.
  keywords: reef
  group: life
  phase: solid
  tags: [organic]
  weight: 1800
  health: 20
  shatters: {speed: 4}
  colors: ["#e85c68", "#ff9484"]
  rules:
    - if: {above_left: any water, above: any water, above_right: any water, counter: 0-11}
      then: {above: coral, add: 1}
      mirror: all
      chance: 0.02
grass_seed:
  about: Turns the soil or dirt that it lands on to grass.
  keywords: lawn
  group: life
  phase: powder
  tags: [food, organic]
  weight: 600
  health: 3
  burns: {catches: 4, ignites: 250, lasts: 20}
  colors: ["#a0b060", "#c8d088"]
  reactions:
    - {with: [soil, dirt], side: below, takes: 60, becomes: air, other_becomes: grass}
crystal_seed:
  about: Sends out spikes of crystal, through air or water.
  group: cave
  phase: solid
  weight: 2650
  health: 20
  glow: 0.7
  colors: ["#c8b0ff", "#f0e8ff"]
  rules:
    - if: {below: any solid, above: &clear [air, any water], left: *clear, right: *clear, counter: 3-8}
      then: {self: crystal, above: crystal_seed, left: crystal_seed, right: crystal_seed, add: 4}
      mirror: all
      chance: 0.02
    - if: {below: any solid, above: *clear, above_left: *clear, above_right: *clear, counter: 0-13}
      then: {self: crystal, above: crystal_seed, add: 1}
      mirror: all
      chance: 0.1
    - {then: crystal, chance: 0.005}
cloud:
  about: Rains without end.
  keywords: [rain, weather]
  group: sources
  phase: solid
  anchored: true
  conducts: 0
  colors: ["#a8b4c8d0", "#c8d0e0d0"]
  reactions:
    - {with: air, side: below, takes: 400, other_becomes: water}
