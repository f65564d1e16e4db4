# Rocks, ores and growth for caves. All of them lie still, so a level that is made of them sleeps.

magma:
  about: Lava that lasts. It lights wood, boils water and crusts under it, and melts no rock.
  group: cave
  phase: liquid
  tags: [molten]
  weight: 2700
  flow: 0.3
  porous: true
  temperature: 1200
  conducts: 0 # so it never cools, and never heats the level
  scorches: true
  colors: ["#b02004", "#e85008", "#ff8c1c"]
  reactions:
    - {with: any water, takes: 16, becomes: {basalt: 0.6}, other_becomes: steam}

bedrock:
  about: The floor of a level. Nothing harms it, and it holds up what is joined to it.
  group: cave
  phase: solid
  tags: [rock]
  weight: 3300
  friction: 0.8
  anchored: true
  conducts: 0.1
  colors: ["#26242e", "#34303c"]

basalt:
  about: The crust of magma. It keeps heat in, and lava does not melt it.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2900
  friction: 0.8
  shatters: {speed: 10}
  health: 80
  debris: {gravel: 0.5}
  conducts: 0.05
  colors: ["#37343f", "#45414e"]

granite:
  about: The hardest rock that can be dug. It takes TNT to break it.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2700
  friction: 0.7
  health: 200
  strength: 260
  debris: {gravel: 0.7}
  conducts: 0.25
  melts: {at: 1400, becomes: lava, latent: 200}
  colors: ["#6e5e62", "#85726f", "#94888a"]

limestone:
  about: Soft rock. It fizzes away in acid, and a kiln burns it to quicklime.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2400
  friction: 0.7
  shatters: {speed: 8}
  health: 35
  debris: {gravel: 0.4}
  conducts: 0.15
  melts: {at: 900, becomes: quicklime}
  colors: ["#a8a490", "#bcb8a2"]
  reactions:
    - {with: acid, takes: 16, becomes: mist, other_becomes: {water: 0.3}}

sandstone:
  about: Weak rock that a blast turns to sand.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2200
  friction: 0.9
  shatters: {speed: 6}
  health: 40
  strength: 25
  debris: sand
  conducts: 0.1
  melts: {at: 1300, becomes: glass, latent: 40}
  colors: ["#a87848", "#bc8c54"]

slate:
  about: Hard to dig, but brittle. A slab that falls flies into pieces.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2800
  friction: 0.4
  shatters: {speed: 3, damage: 0.2}
  health: 100
  strength: 45
  conducts: 0.2
  melts: {at: 1300, becomes: lava, latent: 200}
  colors: ["#3e4a5c", "#4a586a"]

obsidian:
  about: Black glass. Acid cannot touch it, and it holds any melt.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2400
  friction: 0.2
  shatters: {speed: 5}
  strength: 120
  conducts: 0.1
  colors: ["#150f22", "#221838", "#3a2a5c"]

coal_seam:
  about: A blast breaks it into coal. Once lit, it smoulders along the whole seam.
  group: cave
  phase: solid
  tags: [ore]
  weight: 1400
  health: 45
  debris: coal
  porous: true
  conducts: 0.05
  burns: {catches: 90, ignites: 650, temperature: 700, lasts: 900, flames: 1, leaves: {ash: 0.2}}
  colors: ["#1a191e", "#26252c", "#403f4a"]

copper_ore:
  about: A green vein. A blast breaks it into ore, and lava smelts it.
  group: cave
  phase: solid
  tags: [ore]
  weight: 4000
  health: 70
  debris: ore
  conducts: 0.4
  melts: {at: 1050, becomes: {molten_copper: 0.85, smoke: 0.15}}
  colors: ["#3c5c58", "#3c9478", "#b0744c"]

iron_ore:
  about: A red vein. A blast breaks it into rust, and only great heat smelts it.
  group: cave
  phase: solid
  tags: [ore]
  weight: 4500
  health: 110
  debris: rust
  conducts: 0.4
  melts: {at: 1450, becomes: {molten_iron: 0.7, smoke: 0.3}}
  colors: ["#5c4448", "#8c4c38", "#b87858"]

gold_ore:
  about: A glittering vein. A blast or acid frees its gold.
  group: cave
  phase: solid
  tags: [ore, precious]
  weight: 6000
  health: 90
  debris: {gold: 0.5, gravel: 0.5}
  conducts: 0.4
  melts: {at: 1100, becomes: {molten_gold: 0.5, gravel: 0.5}}
  colors: ["#6c6058", "#c8981c", "#ffdc58"]
  reactions:
    - {with: acid, takes: 8, becomes: {gold: 0.4, smoke: 0.6}}

rock_salt:
  about: Water hollows it out, and turns to brine.
  group: cave
  phase: solid
  tags: [rock]
  weight: 2100
  shatters: {speed: 5}
  health: 25
  debris: salt
  colors: ["#d0a8a8", "#ecd0cc"]
  reactions:
    - {with: water, takes: 120, becomes: {brine: 0.5}, other_becomes: brine}

gem:
  about: A treasure that can be dug, and that blasts only loosen.
  group: cave
  phase: solid
  tags: [precious]
  weight: 4000
  friction: 0.3
  bounce: 0.4
  health: 250
  strength: 40
  glow: 0.2
  colors: ["#a00c38", "#e02858", "#ff88a0"]

crystal:
  about: Lights a cave, and breaks at a knock.
  group: cave
  phase: solid
  weight: 2650
  friction: 0.3
  shatters: {speed: 3}
  health: 20
  strength: 8
  glow: 0.5
  colors: ["#6448d0e8", "#9078f0e8", "#ccb8ffe8"]

moss:
  about: A damp cushion. It is slow to catch, and smoulders away.
  group: cave
  phase: solid
  tags: [plant, organic]
  weight: 400
  friction: 1
  bounce: 0
  health: 6
  porous: true
  conducts: 0.02
  burns: {catches: 60, ignites: 400, temperature: 500, lasts: 120, flames: 1, leaves: smoke}
  colors: ["#2c5a34", "#4a7c38", "#6c9840"]

glowcap:
  about: A mushroom that shines in the dark, and burns blue.
  group: cave
  phase: solid
  tags: [organic, food]
  weight: 400
  bounce: 0.6
  health: 5
  porous: true
  glow: 0.6
  burns: {catches: 12, lasts: 40, flame: blue_fire}
  colors: ["#20b0a8", "#70f0d8"]

timber:
  about: The tarred props of a mine. They bear more than wood, and burn for longer.
  group: cave
  phase: solid
  tags: [wood, organic]
  weight: 800
  health: 90
  strength: 55
  debris: {sawdust: 0.5}
  conducts: 0.025
  burns: {catches: 20, lasts: 300, leaves: {coal: 0.1}}
  colors: ["#4e3420", "#624228"]

foliage:
  about: Dry scrub. A spark runs through it in a flash.
  group: cave
  phase: solid
  tags: [plant, organic]
  weight: 150
  health: 3
  porous: true
  conducts: 0.02
  burns: {catches: 4, ignites: 220, lasts: 30, flames: 7}
  colors: ["#4a7030", "#7c9840"]
