# Potions act on the characters that they coat.
healing_potion:
  about: Heals characters.
  keywords: [health, medicine]
  group: magic
  phase: liquid
  tags: [potion]
  weight: 990
  glow: 0.1
  affects: {heals: 25}
  colors: ["#f0508cd0", "#ff78a8d0"]
speed_potion:
  about: Makes characters twice as fast.
  keywords: haste
  group: magic
  phase: liquid
  tags: [potion]
  weight: 930
  glow: 0.3
  affects: {speed: 2}
  clings: 600
  colors: ["#f0d020d0", "#fce860d0"]
flying_potion:
  about: Makes characters float upwards.
  keywords: levitation
  group: magic
  phase: liquid
  tags: [potion]
  weight: 790
  glow: 0.3
  affects: {gravity: -0.3}
  colors: ["#60e0e8c0", "#98f4f8c0"]
midas:
  label: Midas water
  about: Turns rock, wood, plants and metal to gold, and is used up.
  keywords: alchemy
  group: magic
  phase: liquid
  tags: [potion]
  weight: 1420
  glow: 0.15
  colors: ["#f8b830e0", "#fff0a0e0"]
  rules:
    - if: {right: [any rock, any wood, any plant, any metal, not gold, not bedrock, not any liquid]}
      then: {right: gold, swap: right, self: {air: 0.2}}
      mirror: all
      chance: 0.05
blight:
  about: Eats its way through all that lives or has lived, and then dies away.
  keywords: [virus, curse, plague]
  group: magic
  phase: solid
  weight: 400
  health: 5
  glow: 0.25
  burns: {catches: 3, lasts: 20, flame: blue_fire}
  colors: ["#701888", "#d040c0"]
  rules:
    - {if: {right: any organic}, then: {right: blight}, mirror: all, chance: 0.1}
    - {if: {neighbors: {of: any organic, count: 0}}, then: {self: {air: 0.9, ash: 0.1}}, chance: 0.04}
antimatter:
  about: Falls, and vanishes in a flash with whatever has health.
  keywords: [void, annihilate]
  group: magic
  phase: powder
  weight: 20000
  glow: 0.6
  corrodes: {charge: 400, takes: 8, becomes: {blue_fire: 0.5}}
  colors: ["#281860", "#6040e0", "#e0d8ff"]
