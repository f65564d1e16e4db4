# Creatures of one cell, and what larger ones are made of. None of them breeds.
ant:
  about: Walks about, eats what is sweet or a seed, and tunnels through soil.
  keywords: [insect, bug]
  group: creatures
  phase: powder
  tags: [creature, organic]
  weight: 900
  flow: 0
  health: 2
  burns: &singes {catches: 3, ignites: 150, lasts: 8, flames: 2}
  colors: ["#a83018", "#c84420"]
  rules:
    - {if: {right: any food}, then: {right: air}, mirror: all, every: 5, chance: 0.1}
    - &walk {if: {right: air, below: [any solid, any powder]}, then: {swap: right}, mirror: facing, every: 5}
    - {if: {right: soil, below_right: soil}, then: {right: air, below_right: {air: 0.4}}, mirror: facing, every: 5, chance: 0.5}
    - {if: {below_right: soil, right: air}, then: {below_right: air}, mirror: facing, every: 7, chance: 0.01}
    - &climb {if: {right: not air, above: air, above_right: air}, then: {swap: above_right}, mirror: facing, every: 5}
    - &turn {if: {right: not air, left: air}, then: {turn: true}, mirror: facing, every: 5}
termite:
  about: Walks about, and chews wood to sawdust.
  keywords: [insect, bug]
  group: creatures
  phase: powder
  tags: [creature, organic]
  weight: 900
  flow: 0
  health: 2
  burns: *singes
  colors: ["#e8d8b8", "#fcf0d8"]
  rules:
    - {if: {right: [any wood, not sawdust]}, then: {right: {sawdust: 0.2, air: 0.8}, swap: right}, mirror: all, every: 5, chance: 0.2}
    - *walk
    - *climb
    - *turn
worm:
  about: Burrows through earth, and makes dirt of ash and sawdust.
  keywords: earthworm
  group: creatures
  phase: powder
  tags: [creature, organic]
  weight: 1100
  flow: 0
  health: 3
  burns: *singes
  colors: ["#e08890", "#f0a8a8"]
  rules:
    - {if: {right: [ash, sawdust]}, then: {right: dirt, swap: right}, mirror: all, chance: 0.03}
    - {if: {right: [any earth, not grass]}, then: {swap: right}, mirror: all, chance: 0.06}
fish:
  about: Swims in water, and dies out of it.
  group: creatures
  phase: liquid # as heavy as water, so that it neither sinks nor floats
  tags: [creature, organic]
  weight: 1000
  flow: 0
  health: 5
  clings: 0
  colors: ["#ff8020", "#ffb040"]
  rules:
    - {if: {neighbors: {of: any water, count: 0}}, then: bone, chance: 0.003}
    - {if: {above: air, below: any water}, then: {swap: below}, chance: 0.2}
    - {if: {above_right: any water}, then: {swap: above_right}, mirror: facing, every: 4, chance: 0.08}
    - {if: {below_right: any water}, then: {swap: below_right}, mirror: facing, every: 4, chance: 0.1}
    - {if: {right: any water}, then: {swap: right}, mirror: facing, every: 4, chance: 0.99}
    - {if: {left: any water}, then: {turn: true}, mirror: facing, every: 4}
bee:
  about: Flies about, and makes a few drops of honey at flowers.
  keywords: [insect, bug]
  group: creatures
  phase: solid
  anchored: true # so that it stays in the air
  tags: [creature, organic]
  weight: 300
  health: 2
  strength: 1
  porous: true
  burns: *singes
  colors: ["#f8c818", "#ffe050"]
  rules:
    - {if: {right: flower, below: air, counter: 0-2}, then: {below: honey, add: 1}, mirror: true, chance: 0.2}
    - &flutter {if: {above: air}, then: {swap: above}, mirror: all, every: 3, chance: 0.5}
    - &fly {if: {right: air}, then: {swap: right}, mirror: facing, every: 3, chance: 0.95}
    - &veer {if: {left: air}, then: {turn: true}, mirror: facing, every: 3}
firefly:
  about: Flies about, and shines.
  keywords: [insect, bug, light]
  group: creatures
  phase: solid
  anchored: true
  tags: [creature, organic]
  weight: 300
  health: 2
  strength: 1
  porous: true
  glow: 1
  burns: *singes
  colors: ["#d0ff50", "#f8ffa0"]
  rules:
    - {<<: *flutter, every: 8}
    - {<<: *fly, every: 8}
    - {<<: *veer, every: 8}
flesh:
  about: Soft. It bleeds when it is blown apart, and chars in fire.
  keywords: [meat, gore]
  group: creatures
  phase: solid
  tags: [food, organic]
  weight: 1050
  friction: 0.9
  bounce: 0
  health: 15
  debris: {blood: 0.7, flesh: 0.3}
  conducts: 0.1
  burns: {catches: 40, lasts: 100, flames: 2, leaves: {ash: 0.2, smoke: 0.8}}
  colors: ["#b84850", "#d87070"]
bone:
  about: Brittle. It outlasts a fire, but not acid.
  keywords: skeleton
  group: creatures
  phase: solid
  tags: [organic]
  weight: 1800
  health: 35
  shatters: {speed: 6}
  conducts: 0.06
  colors: ["#d8d0b8", "#f0e8d4"]
blood:
  about: Stains what it touches, and puts out fire.
  keywords: gore
  phase: liquid
  tags: [organic]
  weight: 1060
  flow: 0.7
  quenches: {becomes: smoke}
  electric: true
  powered: {crackles: 0.5}
  stains: {color: "#70080cc0", lasts: 0}
  colors: ["#8c0c14f0", "#a0141cf0"]
poison:
  about: Hurts characters, and kills plants and small creatures.
  keywords: [toxic, venom]
  phase: liquid
  weight: 1030
  glow: 0.15
  affects: {hurts: 20}
  stains: {color: "#58187890"}
  colors: ["#8028b0e0", "#9838c4e0"]
  reactions:
    - {with: [any plant, any creature], takes: 40, becomes: {poison_gas: 0.2}, other_becomes: {ash: 0.2, air: 0.8}}
poison_gas:
  about: Hurts those who breathe it, kills small creatures, and slowly clears.
  keywords: [toxic, chlorine]
  phase: gas
  weight: 1.1
  affects: {hurts: 12, breathed: true}
  lifetime: {ticks: 900}
  colors: ["#88b02870", "#b0d04070"]
  reactions:
    - {with: any creature, takes: 16, other_becomes: air}
slime:
  about: Oozes, and slows those who wade in it. Salt makes water of it.
  keywords: [goo, ooze]
  phase: liquid
  tags: [organic]
  weight: 1150
  flow: 0
  affects: {speed: 0.5}
  stains: {color: "#38a03090"}
  colors: ["#40c060d8", "#60d878d8"]
  reactions:
    - {with: salt, takes: 30, becomes: water, other_becomes: {air: 0.3}}
tar:
  about: Sticky and black. It holds characters back, and burns long with much smoke.
  keywords: [pitch, asphalt]
  phase: liquid
  weight: 1250
  flow: 0
  conducts: 0.03
  affects: {speed: 0.25}
  clings: 900
  stains: {color: "#0c0a10d0", lasts: 0}
  burns: {catches: 30, ignites: 400, lasts: 400, flames: 4, leaves: smoke}
  colors: ["#1c1820", "#28222c"]
