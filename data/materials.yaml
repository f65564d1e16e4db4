# Ashfall's built-in materials. docs/materials.md describes every key.
#
# A file of your own has the same form. It adds materials, or changes these in just the keys that it
# gives:
#
#   slime: {inherits: water, flow: 0.1, colors: ["#4c9a2a", "#76ba1b"]}
#   wood: {burns: {lasts: 600}}
#
# Times are in ticks, 60 to the second, and weights in kilograms a cubic meter. Colors need their
# quotes, because a bare # starts a comment.

air:
  about: Empty space. Fire needs it.
  colors: ["#00000000"]

# Solids stay where they are. Without health, nothing can damage one.

wall:
  about: Nothing harms or moves it.
  phase: solid
  weight: 8000
  anchored: true
  colors: ["#474b60", "#4e5268"]

stone:
  about: Terrain. Acid eats it, and fire does not.
  phase: solid
  weight: 2600
  friction: 0.7
  shatters: {speed: 12, damage: 0.6} # as a body: a blow in cells a tick, or a share of its health
  health: 60
  colors: ["#5f6274", "#6b6d7e"]

glass:
  about: Holds acid.
  phase: solid
  weight: 2500
  friction: 0.4
  shatters: {speed: 5}
  colors: ["#8fd4f080", "#9cdcf488"]

wood:
  about: Burns to a little ash, and acid eats it.
  phase: solid
  weight: 600
  bounce: 0.15
  health: 60
  colors: ["#704828", "#7e542f"]
  burns:
    catches: 10 # ticks of touching fire, on average
    lasts: 110
    flames: 5 # a second, from each burning cell
    leaves: {ash: 0.05} # the rest ends as a flame

# Powders fall and pile up. They sink in the liquids that are lighter than they are.

sand:
  about: Piles up, sinks in water and smothers fire.
  phase: powder
  weight: 1600
  health: 40
  colors: ["#cfa458", "#e0bb70", "#ecd08c"]

coal:
  about: Slow to catch, and burns long.
  phase: powder
  weight: 1400
  health: 60
  colors: ["#1f1e22", "#3a383f"]
  burns: {catches: 30, lasts: 400, flames: 3}

ash:
  about: What fire leaves. It floats, and lets air through.
  phase: powder
  weight: 500
  flow: 0.6
  health: 10
  porous: true
  colors: ["#8f8c88", "#bdbab5"]

# Liquids find their level, with the lightest on top.

water:
  about: Puts out fire and dilutes acid.
  phase: liquid
  weight: 1000
  colors: ["#1c74d0b0", "#207cd6b0"]
  quenches: {becomes: steam}

oil:
  about: Floats on water and burns fast.
  phase: liquid
  weight: 850
  flow: 0.7
  colors: ["#46300ef0", "#4e3612f0"]
  burns: {catches: 3, lasts: 50, flames: 7}

acid:
  about: Eats whatever has health, and is used up by it.
  phase: liquid
  weight: 1200
  colors: ["#50a818d8", "#74c428d8"]
  glow: 0.27
  flow: 0.35
  corrodes:
    charge: 60 # hit points: one cell of stone
    takes: 28 # ticks to spend them, eating downwards
    becomes: {smoke: 0.15} # the rest leaves only air
  reactions:
    - {with: water, takes: 120, gradual: true, becomes: water}

# Gases rise, with the lightest on top.

fire:
  about: A flame. It lights fuel, and ends as smoke.
  phase: gas
  weight: 0.3
  flame: true
  colors: ["#ffdc84", "#f89c20", "#e85c0a", "#b82804", "#601004a0"] # from fresh to dying
  glow: 1
  lifetime: {ticks: 30, becomes: {smoke: 0.25}}

smoke:
  about: Rises, pools under ceilings and fades.
  phase: gas
  weight: 0.9
  colors: ["#44444a88", "#6e6e7688"]
  lifetime: {ticks: 240}

steam:
  about: Rises, and condenses to water.
  phase: gas
  weight: 0.6
  colors: ["#b4c4d868", "#e6eef668"]
  lifetime: {ticks: 400, becomes: water}
