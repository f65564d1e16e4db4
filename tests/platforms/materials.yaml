# The test's own materials: quick ones, so that every rule acts within a few hundred ticks.
rock: {phase: solid, weight: 2500, health: 30, friction: 0.8, shatters: {speed: 6, damage: 0.5}}
pane: {phase: solid, weight: 2400, friction: 0.2, bounce: 0.4, shatters: {speed: 2}}
plank:
  phase: solid
  weight: 550
  health: 40
  colors: ["#704828", "#7e542f"]
  burns: {catches: 6, lasts: 60, flame: spark, flames: 8, leaves: {dust: 0.2, fume: 0.1}}
cord: {phase: solid, health: 5, burns: {catches: 2, lasts: 30, flame: spark, needs_air: false}}
grit: {phase: powder, weight: 1700, health: 20, colors: ["#cfa458", "#ecd08c"]}
dust: {phase: powder, weight: 400, flow: 0.4, health: 5, porous: true}
tablet:
  phase: powder
  reactions: [{with: juice, takes: 20, becomes: {air: 0.7}, other_becomes: {syrup: 0.3}}]
juice: {phase: liquid, weight: 1050, colors: ["#1c74d0b0"], quenches: {becomes: vapor}}
syrup: {phase: liquid, weight: 1400, flow: 0.1}
fuel: {phase: liquid, weight: 800, flow: 0.7, burns: {catches: 3, lasts: 30, flame: spark}}
etch:
  phase: liquid
  weight: 1250
  colors: ["#50a818d8"]
  glow: 0.3
  corrodes: {charge: 90, takes: 20, becomes: {fume: 0.2}}
  reactions: [{with: juice, takes: 50, gradual: true, becomes: juice}]
spark:
  phase: gas
  weight: 0.3
  flame: true
  colors: ["#ffdc84", "#e85c0a", "#601004a0"]
  glow: 1
  lifetime: {ticks: 25, becomes: {fume: 0.3}}
fume: {phase: gas, weight: 0.9, colors: ["#44444a88"], lifetime: {ticks: 150}}
vapor: {phase: gas, weight: 0.6, colors: ["#b4c4d868"], lifetime: {ticks: 90, becomes: juice}}

frost:
  phase: solid
  weight: 900
  health: 10
  temperature: -40
  conducts: 0.5
  melts: {at: 0, becomes: thaw, latent: 30}
thaw:
  phase: liquid
  conducts: 0.5
  freezes: {at: 0, becomes: frost, latent: 20}
  boils: {at: 90, becomes: {cloud: 0.9, grit: 0.1}, latent: 60}
cloud: {phase: gas, temperature: 95, conducts: 0.4, condenses: {at: 90, becomes: thaw, latent: 30}}
magma:
  phase: liquid
  weight: 2700
  flow: 0.3
  temperature: 1400
  conducts: 0.5
  freezes: {at: 900, becomes: rock, latent: 50}
rod: {phase: solid, weight: 7000, health: 200, strength: 300, conducts: 1}
stove: {phase: solid, anchored: true, temperature: 1200, constant: true, conducts: 1}
tinder: {inherits: plank, conducts: 0.3, burns: {ignites: 150, temperature: 700}}
lime:
  phase: powder
  reactions: [{with: thaw, side: below, takes: 8, becomes: dust, heats: 150}]
crust: {phase: solid, health: 20, debris: {grit: 0.6}}
charge:
  phase: powder
  burns: {catches: 2, lasts: 6, flame: spark, needs_air: false}
  explodes: {power: 1.5}
well: {phase: solid, anchored: true, copies: true}
sink: {phase: solid, anchored: true, drains: true}
