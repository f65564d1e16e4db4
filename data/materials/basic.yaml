# Ashfall's built-in materials. docs/reference/materials.md describes every key.
#
# A file of your own has the same form. It adds materials, or changes these in just the keys that it
# gives:
#
#   syrup: {inherits: water, flow: 0.1, colors: ["#9a5a1a", "#ba761b"]}
#   wood: {burns: {lasts: 600}}
#
# A definition with `phase` or `inherits` replaces any material of its name.
#
# Times are in ticks, 60 to the second, temperatures in °C, and weights in kilograms a cubic meter.
# Colors need their quotes, because a bare # starts a comment.
#
# None of these inherits from another, so a file that redefines one leaves the rest as they are.

air:
  about: Empty space. Fire needs it, and it stays at room temperature.
  colors: ["#00000000"]
  conducts: 0.0125

# Solids stay where they are. Without health, acid cannot harm one, and without strength either, nor
# can a blast.

wall:
  about: Nothing harms or moves it, and no heat passes it.
  keywords: barrier
  phase: solid
  weight: 8000
  anchored: true
  conducts: 0
  colors: ["#474b60", "#4e5268"]

stone:
  about: Terrain. Acid eats it, and fire does not.
  keywords: boulder
  phase: solid
  tags: [rock]
  weight: 2600
  friction: 0.7
  shatters: {speed: 12, damage: 0.6} # as a body: a blow in cells a tick, or a share of its health
  health: 60
  debris: {gravel: 0.5} # after a blast; the rest is gone
  conducts: 0.2
  melts: {at: 1250, becomes: lava, latent: 200} # degrees that melting takes, and freezing returns
  colors: ["#5f6274", "#6b6d7e"]

glass:
  about: Holds acid, and is easily broken.
  phase: solid
  weight: 2500
  friction: 0.4
  shatters: {speed: 5}
  strength: 10
  conducts: 0.25
  melts: {at: 1500, becomes: molten_glass}
  colors: ["#8fd4f080", "#9cdcf488"]

wood:
  about: Burns to a little ash, and acid eats it.
  keywords: [timber, log, tree]
  phase: solid
  tags: [wood, organic]
  weight: 600
  bounce: 0.15
  health: 60
  strength: 35
  conducts: 0.025
  colors: ["#704828", "#7e542f"]
  burns:
    catches: 10 # ticks of touching fire, on average
    ignites: 300 # or at once, at this temperature
    lasts: 110
    flames: 7 # a second, from each burning cell
    leaves: {ash: 0.05} # the rest ends as a flame

ice:
  about: Slippery, floats, and melts in time.
  phase: solid
  tags: [frozen]
  weight: 920
  friction: 0.03
  shatters: {speed: 6}
  health: 30
  debris: {snow: 1}
  temperature: -30
  conducts: 0.35
  melts: {at: 0, becomes: water, latent: 100}
  colors: ["#9cccf4d8", "#bce4fcd8"]

soil:
  about: Soft terrain, in which seeds grow.
  keywords: [ground, dirt]
  phase: solid
  tags: [earth]
  weight: 1500
  friction: 0.8
  shatters: {speed: 6}
  health: 20
  debris: {dirt: 0.7}
  conducts: 0.08
  colors: ["#5e4230", "#76553a"]

brick:
  about: Fired clay. It holds any melt, and keeps the heat in.
  phase: solid
  tags: [masonry]
  weight: 1900
  friction: 0.7
  shatters: {speed: 7}
  health: 50
  conducts: 0.04
  colors: ["#70392f", "#844838"]

concrete:
  about: What mortar sets to. It stands up to small blasts.
  phase: solid
  tags: [masonry]
  weight: 2400
  friction: 0.7
  shatters: {speed: 9}
  health: 120
  strength: 150
  conducts: 0.12
  colors: ["#8e9098", "#989aa0"]

wax:
  about: Melts near any warmth, and then burns slowly.
  phase: solid
  weight: 900
  friction: 0.3
  health: 15
  conducts: 0.06
  melts: {at: 60, becomes: molten_wax, latent: 50}
  colors: ["#e0d0a8", "#e8dab4"]

rubber:
  about: Bounces, resists acid and burns with much smoke.
  phase: solid
  weight: 1100
  friction: 1.2
  bounce: 0.8
  strength: 90
  conducts: 0.015
  burns: {catches: 40, ignites: 350, lasts: 300, leaves: smoke}
  colors: ["#34303c", "#3c3846"]

foam:
  about: Very light, and hardly lets heat through.
  keywords: insulation
  phase: solid
  weight: 60
  health: 5
  conducts: 0.005
  burns: {catches: 4, ignites: 250, lasts: 24, flames: 7}
  colors: ["#d8d8cc", "#e4e4da"]

diamond:
  about: Nothing harms it, and heat passes it freely.
  phase: solid
  tags: [precious]
  weight: 3500
  friction: 0.2
  conducts: 1
  colors: ["#b0f0f0c0", "#e0ffffc8"]

# Powders fall and pile up. They sink in the liquids that are lighter than they are.

sand:
  about: Piles up, sinks in water and smothers fire.
  phase: powder
  tags: [earth]
  weight: 1600
  health: 40
  conducts: 0.06
  melts: {at: 900, becomes: glass, latent: 40}
  colors: ["#cfa458", "#e0bb70", "#ecd08c"]

coal:
  about: Slow to catch, and burns long.
  keywords: [charcoal, carbon]
  phase: powder
  weight: 1400
  health: 60
  conducts: 0.05
  colors: ["#1f1e22", "#3a383f"]
  burns: {catches: 30, ignites: 600, temperature: 900, lasts: 400, flames: 5}

ash:
  about: What fire leaves. It floats, and lets air through.
  phase: powder
  weight: 500
  flow: 0.6
  health: 10
  porous: true
  conducts: 0.04
  colors: ["#8f8c88", "#bdbab5"]

gravel:
  about: Broken stone.
  keywords: pebbles
  phase: powder
  tags: [rock]
  weight: 2600
  flow: 0.6
  health: 50
  conducts: 0.12
  melts: {at: 1250, becomes: lava}
  colors: ["#55586a", "#74768a", "#9092a0"]

dirt:
  about: Loose soil. Water makes mud of it.
  phase: powder
  tags: [earth]
  weight: 1300
  flow: 0.4
  health: 15
  conducts: 0.06
  colors: ["#523828", "#7c5a3c"]
  reactions:
    - {with: water, takes: 60, becomes: mud, other_becomes: {mud: 0.4}}

clay:
  about: A fire bakes it to brick.
  phase: powder
  tags: [earth]
  weight: 1800
  flow: 0.1
  health: 25
  melts: {at: 450, becomes: brick, latent: 50}
  colors: ["#b0805c", "#c4946c"]

snow:
  about: Floats, and soon melts.
  phase: powder
  tags: [frozen]
  weight: 300
  flow: 0.3
  health: 5
  temperature: -10
  conducts: 0.08
  melts: {at: 0, becomes: water}
  quenches: {becomes: water}
  colors: ["#d4e0f0", "#ffffff"]

salt:
  about: Makes brine of water, and melts ice.
  phase: powder
  weight: 2100
  health: 20
  colors: ["#dcd4d8", "#fcf4f4"]
  reactions:
    - {with: water, takes: 40, becomes: {brine: 0.25}, other_becomes: brine}
    - {with: [ice, snow], takes: 60, becomes: {brine: 0.25}, other_becomes: brine}

sugar:
  about: Water or heat makes honey of it.
  phase: powder
  tags: [food, organic]
  weight: 1550
  health: 10
  melts: {at: 180, becomes: honey, latent: 40}
  colors: ["#e8d4b0", "#fcf0d8"]
  reactions:
    - {with: water, takes: 90, becomes: honey, other_becomes: honey}

cement:
  about: Makes mortar with water.
  phase: powder
  weight: 1500
  health: 20
  colors: ["#9c9c94", "#b4b4ac"]
  reactions:
    - {with: water, takes: 16, becomes: mortar, other_becomes: mortar}

quicklime:
  about: Gets hot enough in water to boil it.
  phase: powder
  weight: 1900
  health: 10
  conducts: 0.3
  colors: ["#d8dcc4", "#eef0dc"]
  reactions:
    - {with: water, takes: 60, becomes: clay, heats: 220}

soda:
  about: Fizzes in acid, and leaves it water.
  keywords: [baking, alkali]
  phase: powder
  weight: 1150
  colors: ["#c8dce4", "#e8f4f8"]
  reactions:
    - {with: acid, takes: 12, becomes: {mist: 0.5}, other_becomes: water}

sawdust:
  about: Floats, and burns in a flash.
  phase: powder
  tags: [wood, organic]
  weight: 350
  flow: 0.5
  health: 10
  porous: true
  conducts: 0.02
  burns: {catches: 3, ignites: 250, lasts: 36, flames: 7, leaves: {ash: 0.03}}
  colors: ["#b88c54", "#dcb47c"]

sulfur:
  about: Burns blue, and makes gunpowder with coal.
  keywords: [sulphur, brimstone]
  phase: powder
  weight: 2000
  health: 15
  conducts: 0.03
  burns: {catches: 6, ignites: 230, lasts: 150, flames: 6, flame: blue_fire}
  colors: ["#d4c428", "#f0e450"]
  reactions:
    - {with: coal, takes: 120, becomes: gunpowder, other_becomes: gunpowder}

# Liquids find their level, with the lightest on top.

water:
  about: Puts out fire and dilutes acid.
  phase: liquid
  tags: [water]
  weight: 1000
  electric: true
  powered: {crackles: 0.5}
  stains: {washes: true}
  colors: ["#1c74d0b0", "#207cd6b0"]
  quenches: {becomes: steam}
  conducts: 0.35
  boils: {at: 100, becomes: steam, latent: 360}
  freezes: {at: 0, becomes: ice}

oil:
  about: Floats on water and burns fast.
  keywords: [petrol, gasoline]
  phase: liquid
  weight: 850
  flow: 0.7
  conducts: 0.02
  stains: {color: "#2a1a06c0", lasts: 5400}
  colors: ["#46300ef0", "#4e3612f0"]
  burns: {catches: 3, ignites: 280, temperature: 600, lasts: 50, flames: 7}

acid:
  about: Eats whatever has health, and is used up by it.
  phase: liquid
  weight: 1200
  electric: true
  powered: {crackles: 0.5}
  colors: ["#50a818d8", "#74c428d8"]
  glow: 0.27
  flow: 0.35
  boils: {at: 300, becomes: smoke}
  corrodes:
    charge: 60 # hit points: one cell of stone
    takes: 28 # ticks to spend them, eating downwards
    becomes: {smoke: 0.15} # the rest leaves only air
  reactions:
    - {with: water, takes: 120, gradual: true, becomes: water}

lava:
  about: Lights wood, boils water, makes glass of sand and cools to stone.
  keywords: magma
  phase: liquid
  tags: [molten]
  weight: 2700
  flow: 0.3
  porous: true # so that what it buries still burns
  temperature: 1500
  conducts: 0.4
  freezes: {at: 750, becomes: stone}
  colors: ["#a01c04", "#e04808", "#ff8418"]
  reactions: # It glazes sand at once, where conduction alone would take a deep pool. That chills it.
    - {with: sand, takes: 30, other_becomes: glass, heats: -500}

brine:
  about: Salt water. It is slow to freeze, and leaves salt when it boils.
  keywords: [sea, saltwater]
  phase: liquid
  tags: [water]
  weight: 1100
  quenches: {becomes: {steam: 0.8, salt: 0.2}}
  conducts: 0.35
  boils: {at: 105, becomes: {steam: 0.8, salt: 0.2}, latent: 288} # 0.8 of water's
  freezes: {at: -35, becomes: frozen_brine}
  electric: true
  powered: {crackles: 0.5}
  stains: {washes: true}
  colors: ["#1c94a8b8", "#24a0b0b8"]

mud:
  about: Creeps, smothers fire and dries to dirt.
  phase: liquid
  tags: [earth]
  weight: 1700
  flow: 0
  quenches: {becomes: dirt}
  conducts: 0.15
  boils: {at: 100, becomes: {dirt: 0.7, steam: 0.3}, latent: 108}
  electric: true
  powered: {crackles: 0.5}
  stains: {color: "#4a3018d0", lasts: 7200}
  colors: ["#3c2a1e", "#4a3424"]

mortar:
  about: Pours, and then sets to concrete.
  phase: liquid
  weight: 2200
  flow: 0.3
  lifetime: {ticks: 600, becomes: concrete}
  colors: ["#5c5e64", "#686a70"]

honey:
  about: Thick and sweet. Yeast makes wine of it.
  phase: liquid
  tags: [food, organic]
  weight: 1420
  flow: 0
  conducts: 0.12
  boils: {at: 300, becomes: {coal: 0.3, smoke: 0.7}}
  stains: {color: "#c87c10a0", lasts: 5400}
  colors: ["#d8840ce0", "#e89c18e0"]

wine:
  about: Warm it, and the alcohol leaves the water behind.
  phase: liquid
  weight: 990
  quenches: {becomes: steam}
  conducts: 0.4
  boils: {at: 85, becomes: {fumes: 0.7, water: 0.3}, latent: 210}
  freezes: {at: -8, becomes: frozen_wine}
  stains: {color: "#701030b0", lasts: 7200}
  colors: ["#801438d8", "#8c1840d8"]

alcohol:
  about: Floats on oil, boils early and burns blue.
  keywords: [ethanol, spirits]
  phase: liquid
  weight: 790
  conducts: 0.1
  boils: {at: 78, becomes: fumes, latent: 300}
  burns: {catches: 2, ignites: 360, temperature: 500, lasts: 40, flames: 7, flame: blue_fire}
  stains: {lasts: 240, washes: true}
  colors: ["#d8b8f098", "#e0c8f898"]

napalm:
  about: Sticks, and burns long with or without air.
  phase: liquid
  weight: 930
  flow: 0
  conducts: 0.04
  burns: {catches: 3, ignites: 250, temperature: 900, lasts: 500, flames: 7, needs_air: false}
  stains: {color: "#80300cb0", lasts: 3600}
  colors: ["#a03c10", "#b44c14"]

molten_wax:
  about: Burns slowly, and sets when it cools.
  phase: liquid
  weight: 880
  flow: 0.6
  temperature: 90
  conducts: 0.06
  freezes: {at: 55, becomes: wax}
  burns: {catches: 20, ignites: 250, temperature: 500, lasts: 500}
  colors: ["#f0d488d0", "#f8e0a0d0"]

molten_glass:
  about: Creeps, and cools to glass.
  phase: liquid
  tags: [molten]
  weight: 2400
  flow: 0
  temperature: 1600
  freezes: {at: 1000, becomes: glass}
  colors: ["#f08030e0", "#ffb060e0"]

nitrogen:
  label: Liquid nitrogen
  about: A liquid so cold that it freezes water, and soon boils away.
  keywords: cold
  phase: liquid
  weight: 810
  temperature: -200
  conducts: 0.3
  quenches: {becomes: mist}
  boils: {at: -196, becomes: {mist: 0.6}, latent: 500}
  colors: ["#a0dcf0a0", "#c0ecfca0"]

# Gases rise, with the lightest on top.

fire:
  about: A flame. It lights fuel, and ends as smoke.
  phase: gas
  tags: [flame]
  weight: 0.3
  flame: true
  temperature: 850
  conducts: 0.2
  colors: ["#ffdc84", "#f89c20", "#e85c0a", "#b82804", "#601004a0"] # from fresh to dying
  glow: 1
  lifetime: {ticks: 36, becomes: {smoke: 0.6}}

smoke:
  about: Rises, pools under ceilings and fades.
  phase: gas
  weight: 0.9
  conducts: 0.0125
  colors: ["#44444a88", "#6e6e7688"]
  lifetime: {ticks: 240}

steam:
  about: Rises, and condenses to water, soonest on something cold.
  keywords: [vapor, vapour]
  phase: gas
  weight: 0.6
  temperature: 100
  conducts: 0.2
  condenses: {at: 100, becomes: water}
  colors: ["#b4c4d868", "#e6eef668"]
  lifetime: {ticks: 400, becomes: water}

blue_fire:
  about: A clean flame that leaves no smoke.
  phase: gas
  tags: [flame]
  weight: 0.3
  flame: true
  temperature: 900
  conducts: 0.2
  colors: ["#b8e4ff", "#4898ff", "#2850e8", "#201c90a0"]
  glow: 0.8
  lifetime: {ticks: 20}

mist:
  about: A harmless fog that soon clears.
  keywords: fog
  phase: gas
  weight: 1.1
  lifetime: {ticks: 120}
  colors: ["#c0dcf050", "#ecf8ff50"]

methane:
  about: Gathers under ceilings, and burns all at once.
  phase: gas
  weight: 0.7
  burns: {catches: 1, ignites: 540, lasts: 1, flames: 7, needs_air: false}
  colors: ["#7c944050", "#a4b85c50"]

fumes:
  about: Alcohol as a gas. It burns, and condenses on something cold.
  phase: gas
  weight: 0.5
  temperature: 80
  conducts: 0.6
  condenses: {at: 78, becomes: alcohol}
  lifetime: {ticks: 1000, becomes: alcohol}
  burns: {catches: 1, ignites: 360, lasts: 1, flame: blue_fire, needs_air: false}
  colors: ["#b890d868", "#e8d0f868"]

# Metals carry heat far, and glow with it.

metal:
  about: Carries heat, and stands up to lava and most blasts.
  keywords: steel
  group: metals
  phase: solid
  tags: [metal]
  weight: 7800
  friction: 0.4
  health: 300
  strength: 700
  conducts: 1
  melts: {at: 1550, becomes: molten_metal, latent: 200}
  electric: true
  powered: {crackles: 0.25, scorches: 700}
  colors: ["#7c8898", "#8490a0"]

iron:
  about: Rusts in water, and fast in brine.
  group: metals
  phase: solid
  tags: [metal]
  weight: 7800
  friction: 0.5
  health: 150
  strength: 400
  conducts: 0.8
  melts: {at: 1550, becomes: molten_iron, latent: 200}
  electric: true
  powered: {crackles: 0.25, scorches: 700}
  colors: ["#40444e", "#484c58"]
  reactions:
    - {with: water, takes: 3000, becomes: rust}
    - {with: brine, takes: 400, becomes: rust}

copper:
  about: Carries heat, and melts in lava.
  group: metals
  phase: solid
  tags: [metal]
  weight: 8900
  friction: 0.4
  health: 120
  strength: 300
  conducts: 1
  melts: {at: 1085, becomes: molten_copper, latent: 200}
  electric: true
  powered: {crackles: 0.25, scorches: 700}
  colors: ["#b8643c", "#c87044"]

lead:
  about: Heavy and soft. A campfire melts it.
  group: metals
  phase: solid
  tags: [metal]
  weight: 11300
  bounce: 0
  health: 80
  conducts: 0.5
  melts: {at: 327, becomes: molten_lead, latent: 60}
  electric: true
  powered: {crackles: 0.25, scorches: 320}
  colors: ["#545c78", "#5c6480"]

gold:
  about: The heaviest. Acid leaves it alone, and mercury does not.
  group: metals
  phase: solid
  tags: [metal, precious]
  weight: 19300
  strength: 150
  conducts: 1
  melts: {at: 1064, becomes: molten_gold}
  electric: true
  powered: {crackles: 0.25, scorches: 700}
  colors: ["#dca820", "#ecbc30"]

molten_metal:
  about: Runs white hot, and cools to metal.
  keywords: steel
  group: metals
  phase: liquid
  tags: [metal, molten]
  weight: 7000
  porous: true
  temperature: 2000
  conducts: 0.6
  freezes: {at: 1400, becomes: metal}
  electric: true
  powered: {crackles: 0.25}
  colors: ["#ff9830", "#ffd070"]

molten_copper:
  about: Cools to copper.
  group: metals
  phase: liquid
  tags: [metal, molten]
  weight: 8000
  porous: true
  temperature: 1400
  conducts: 0.6
  freezes: {at: 1000, becomes: copper}
  electric: true
  powered: {crackles: 0.25}
  colors: ["#f06828", "#ff9848"]

molten_lead:
  about: Cools to lead.
  group: metals
  phase: liquid
  tags: [metal, molten]
  weight: 10600
  temperature: 450
  conducts: 0.4
  freezes: {at: 320, becomes: lead}
  electric: true
  powered: {crackles: 0.25}
  colors: ["#8890b0", "#a0a8c4"]

molten_gold:
  about: Cools to gold.
  group: metals
  phase: liquid
  tags: [metal, molten]
  weight: 17300
  porous: true
  temperature: 1300
  conducts: 0.6
  freezes: {at: 1000, becomes: gold}
  electric: true
  powered: {crackles: 0.25}
  colors: ["#ffb020", "#ffdc58"]

mercury:
  about: A liquid metal. Nearly everything floats on it, and it takes up gold.
  keywords: quicksilver
  group: metals
  phase: liquid
  tags: [metal]
  weight: 13500
  conducts: 0.5
  electric: true
  powered: {crackles: 0.25}
  colors: ["#98a0ac", "#b4bcc8"]
  reactions:
    - {with: gold, takes: 300, other_becomes: mercury}

rust:
  about: What iron crumbles to. Great heat wins the iron back.
  group: metals
  phase: powder
  weight: 3000
  flow: 0.5
  health: 15
  melts: {at: 1450, becomes: molten_iron}
  colors: ["#7c3414", "#b05824"]

ore:
  about: Smelts to copper.
  group: metals
  phase: powder
  tags: [ore]
  weight: 4000
  flow: 0.6
  health: 60
  conducts: 0.4
  melts: {at: 1050, becomes: {molten_copper: 0.85, smoke: 0.15}}
  colors: ["#38504c", "#3c8870", "#8c6c4c"]

sodium:
  about: Floats on water, and bursts into flame there.
  group: metals
  phase: powder
  tags: [metal]
  weight: 970
  flow: 0.4
  health: 10
  electric: true
  colors: ["#b8b4a8", "#dcd8cc"]
  reactions:
    - {with: [water, brine], takes: 16, becomes: {fire: 0.4}, other_becomes: {hydrogen: 0.6}}

thermite:
  about: Hard to light, and then it melts its way through metal.
  group: metals
  phase: powder
  weight: 4200
  health: 40
  conducts: 0.8
  colors: ["#7c4c48", "#a8a0a0"]
  burns:
    catches: 60
    ignites: 700
    temperature: 3200
    lasts: 180
    flames: 7
    needs_air: false
    leaves: {molten_metal: 0.3}

# An explosive goes off when it has burned down, and a blast lights the next one.

gunpowder:
  about: Goes off at a spark, and in a chain.
  keywords: blasting
  group: explosives
  phase: powder
  tags: [explosive]
  weight: 1700
  health: 10
  burns: {catches: 2, ignites: 250, lasts: 8, needs_air: false}
  explodes: {power: 1}
  colors: ["#30343c", "#585c68"]

tnt:
  label: TNT
  about: Slow to catch, and four times as strong as gunpowder.
  keywords: dynamite
  group: explosives
  phase: solid
  tags: [explosive]
  weight: 1650
  health: 30
  conducts: 0.05
  burns: {catches: 12, ignites: 300, lasts: 20, needs_air: false}
  explodes: {power: 4}
  colors: ["#c02820", "#d43428"]

nitro:
  about: A liquid that a little warmth sets off.
  keywords: nitroglycerin
  group: explosives
  phase: liquid
  tags: [explosive]
  weight: 1600
  flow: 0.7
  burns: {catches: 2, ignites: 60, lasts: 1, needs_air: false}
  explodes: {power: 3}
  colors: ["#c8c858d0", "#d8d870d0"]

hydrogen:
  about: The lightest gas. It goes off with a bang.
  group: explosives
  phase: gas
  tags: [explosive]
  weight: 0.09
  burns: {catches: 1, ignites: 500, lasts: 1, needs_air: false}
  explodes: {power: 0.3}
  colors: ["#7888e040", "#a8b4f840"]

fuse:
  about: Carries a spark at a steady pace, even underground.
  keywords: [wick, bomb]
  group: explosives
  phase: solid
  weight: 900
  health: 20
  conducts: 0.01
  burns: {catches: 4, lasts: 40, flames: 0.5, leaves: {air: 0.8}, needs_air: false}
  colors: ["#b09860", "#c8b078"]

# What grows uses something up, or comes to an end.

plant:
  about: Grows through water, and drinks it up.
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 700
  health: 10
  porous: true
  conducts: 0.04
  burns: {catches: 8, ignites: 250, lasts: 50, flames: 7, leaves: {ash: 0.03}}
  colors: ["#24802c", "#48b040"]
  reactions:
    - {with: water, takes: 60, other_becomes: plant}

seed:
  about: Sprouts on soil, dirt, mud or grass.
  group: life
  phase: powder
  tags: [food, organic]
  weight: 1050
  health: 5
  burns: {catches: 6, ignites: 250, lasts: 30}
  colors: ["#a88c48", "#d0bc70"]
  reactions:
    - {with: [soil, dirt, mud, grass], side: below, takes: 90, becomes: sprout}

sprout:
  about: Grows upwards as a plant, and ends in a flower.
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 700
  health: 5
  porous: true
  burns: {catches: 8, ignites: 250, lasts: 30}
  colors: ["#88dc50", "#a8f070"]
  reactions:
    - with: [air, water, seed]
      side: above
      takes: 16
      becomes: plant
      other_becomes: {sprout: 0.92, flower: 0.08}

flower:
  about: The tip of a grown sprout.
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 400
  health: 5
  porous: true
  burns: {catches: 4, ignites: 250, lasts: 20}
  colors: ["#f04878", "#f8d040", "#f8f0f0", "#a868f0"]

grass:
  about: Turf. Fire runs over it, and leaves soil.
  group: life
  phase: solid
  tags: [earth, plant, organic]
  weight: 1200
  friction: 0.8
  health: 10
  debris: {dirt: 0.7}
  conducts: 0.03
  burns: {catches: 14, lasts: 30, leaves: {soil: 0.9, ash: 0.1}}
  colors: ["#3d7a35", "#569a3e"]

leaves:
  about: Foliage. It lets air through, and goes up fast.
  group: life
  phase: solid
  tags: [plant, organic]
  weight: 200
  health: 5
  porous: true
  conducts: 0.02
  burns: {catches: 5, ignites: 250, lasts: 70, flames: 7}
  colors: ["#1c5038", "#2f7348"]

fungus:
  about: Spreads through wood, and rots to dirt.
  keywords: [mold, mould, mushroom]
  group: life
  phase: solid
  tags: [organic]
  weight: 500
  health: 10
  burns: {catches: 12, lasts: 60}
  lifetime: {ticks: 900, becomes: {dirt: 0.5}}
  colors: ["#9870a8", "#d0b0c8"]
  reactions:
    - {with: [wood, leaves, sawdust, plant], takes: 120, other_becomes: fungus}

yeast:
  about: Ferments honey to wine, and is slowly used up.
  group: life
  phase: powder
  tags: [organic]
  weight: 1450
  health: 5
  melts: {at: 120, becomes: ash, latent: 10}
  colors: ["#c8b490", "#e0d0ac"]
  reactions:
    - {with: honey, takes: 30, becomes: {wine: 0.05}, other_becomes: wine}

# Only these make matter or heat without end.

source:
  about: Gives off more of the first powder, liquid or gas to touch it, just as warm.
  keywords: [clone, emitter, tap]
  group: sources
  phase: solid
  anchored: true
  copies: true
  conducts: 0
  colors: ["#c8b030", "#d8c040"]

drain:
  about: Swallows powder, liquid and gas.
  keywords: [sink, void]
  group: sources
  phase: solid
  anchored: true
  drains: true
  conducts: 0
  colors: ["#241434", "#301c44"]

spring:
  about: Gives off water.
  keywords: [tap, faucet]
  group: sources
  phase: solid
  anchored: true
  conducts: 0
  colors: ["#2858a0", "#3064b0"]
  reactions:
    - {with: air, takes: 8, other_becomes: water}

torch:
  about: Gives off flames.
  group: sources
  phase: solid
  anchored: true
  conducts: 0
  colors: ["#a85018", "#c06020"]
  reactions:
    - {with: [air, smoke], takes: 8, other_becomes: fire}

heater:
  about: Stays hot enough to melt anything.
  group: sources
  phase: solid
  anchored: true
  temperature: 2200
  constant: true
  conducts: 1
  colors: ["#883020", "#983828"]

cooler:
  about: Stays far below freezing.
  keywords: [freezer, cold]
  group: sources
  phase: solid
  anchored: true
  temperature: -150
  constant: true
  conducts: 1
  colors: ["#58b0d8", "#68c0e4"]

# Each of these is one material's own frozen or molten form, so that it changes back into that.

frozen_brine:
  about: Salty ice. It thaws to brine.
  phase: solid
  tags: [frozen]
  weight: 1020
  friction: 0.03
  shatters: {speed: 6}
  health: 30
  temperature: -60
  conducts: 0.35
  melts: {at: -35, becomes: brine, latent: 100}
  colors: ["#94d8dcd8", "#b8ececd8"]

frozen_wine:
  about: It thaws to wine.
  phase: solid
  tags: [frozen]
  weight: 910
  friction: 0.03
  shatters: {speed: 6}
  health: 30
  temperature: -35
  conducts: 0.35
  melts: {at: -8, becomes: wine, latent: 100}
  colors: ["#b86888d8", "#d090a8d8"]

molten_iron:
  about: Cools to iron.
  group: metals
  phase: liquid
  tags: [metal, molten]
  weight: 7000
  porous: true
  temperature: 1900
  conducts: 0.6
  freezes: {at: 1400, becomes: iron}
  electric: true
  powered: {crackles: 0.25}
  colors: ["#ff8428", "#ffbc58"]

rope:
  about: For ropes that collide, burn and can be cut.
  phase: solid
  tags: [organic]
  weight: 900
  friction: 0.8
  bounce: 0
  health: 20
  strength: 15
  conducts: 0.02
  burns: {catches: 4, ignites: 250, lasts: 70, flames: 8}
  colors: ["#c4a46c", "#967848"]
