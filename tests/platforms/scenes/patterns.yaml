about: Rules as data, with counts, counters, chances, mirroring and swaps
size: [161, 90]
seed: 4
materials:
  cell:
    phase: solid
    anchored: true
    rules:
      - {if: {neighbors: {of: cell, count: [0-1, 4-8]}}, then: air}
      - {if: {self: air, neighbors: {of: cell, count: 3}}, then: cell}
  root:
    phase: solid
    rules:
      - {if: {above: air, above_left: air, above_right: air, counter: 0-20}, then: {above: root, add: 1}, mirror: all, chance: 0.1}
  walker:
    phase: powder
    rules:
      - {if: {right: air}, then: {swap: right}, mirror: facing, every: 2}
      - {if: {right: not air}, then: {turn: true}, mirror: facing, chance: 0.3}
draw:
  - {material: cell, rect: [40, 5, 50, 40], density: 0.4}
  - {material: root, rect: [128, 89, 1, 1]}
  - {material: walker, rect: [10, 70, 90, 10], density: 0.1}
