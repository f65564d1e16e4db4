nugget:
  about: Loose gold, which the hero picks up.
  phase: powder
  weight: 6000
  glow: 0.25
  colors: ["#e0a820", "#ffe070"]

gold_ore: {glow: 0.08, debris: nugget}

floodwater:
  about: So cold that it hurts, and it shines a little.
  inherits: water
  glow: 0.12
  affects: {hurts: 5, cause: drowning}
  clings: 40
  colors: ["#1858a8d0", "#2070c0d0"]
