# The test's own materials: quick ones, so that every rule acts within a few hundred ticks.
rock: {phase: solid, weight: 2500, health: 30, friction: 0.8, shatters: {speed: 6, damage: 0.5}}
pane: {phase: solid, weight: 2400, friction: 0.2, bounce: 0.4, shatters: {speed: 2}}
plank:
  phase: solid
  weight: 550
  health: 40
  colors: ["#704828", "#7e542f"]
  burns: {catches: 6, lasts: 60, flame: spark, flames: 8, leaves: {dust: 0.2, fume: 0.1}}
fuse: {phase: solid, health: 5, burns: {catches: 2, lasts: 12, flame: spark, needs_air: false}}
grit: {phase: powder, weight: 1700, health: 20, colors: ["#cfa458", "#ecd08c"]}
dust: {phase: powder, weight: 400, flow: 0.4, health: 5, porous: true}
salt:
  phase: powder
  reactions: [{with: brine, takes: 20, becomes: {air: 0.7}, other_becomes: {syrup: 0.3}}]
brine: {phase: liquid, weight: 1050, colors: ["#1c74d0b0"], quenches: {becomes: vapor}}
syrup: {phase: liquid, weight: 1400, flow: 0.1}
fuel: {phase: liquid, weight: 800, flow: 0.7, burns: {catches: 3, lasts: 30, flame: spark}}
etch:
  phase: liquid
  weight: 1250
  colors: ["#50a818d8"]
  glow: 0.3
  corrodes: {charge: 90, takes: 20, becomes: {fume: 0.2}}
  reactions: [{with: brine, takes: 50, gradual: true, becomes: brine}]
spark:
  phase: gas
  weight: 0.3
  flame: true
  colors: ["#ffdc84", "#e85c0a", "#601004a0"]
  glow: 1
  lifetime: {ticks: 25, becomes: {fume: 0.3}}
fume: {phase: gas, weight: 0.9, colors: ["#44444a88"], lifetime: {ticks: 150}}
vapor: {phase: gas, weight: 0.6, colors: ["#b4c4d868"], lifetime: {ticks: 90, becomes: brine}}
