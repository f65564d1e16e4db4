conveyor_left:
  about: Carries the powder and liquid on it to the left.
  keywords: belt
  group: machines
  phase: solid
  anchored: true
  colors: ["#384858", "#5888a8"]
  rules:
    - {if: {above: &load [any powder, any liquid], above_left: air}, then: {swap: [above, above_left]}}
conveyor_right:
  about: Carries the powder and liquid on it to the right.
  keywords: belt
  group: machines
  phase: solid
  anchored: true
  colors: ["#584838", "#b08848"]
  rules:
    - {if: {above: *load, above_right: air}, then: {swap: [above, above_right]}}
life:
  label: Game of Life
  about: Conway's cells, a generation a tick. One lives on with 2 or 3 neighbors, and 3 give birth.
  keywords: [conway, automaton, glider]
  group: machines
  phase: solid
  anchored: true
  conducts: 0
  colors: ["#58e8a0", "#88f8c0"]
  rules:
    - {if: {neighbors: {of: life, count: [0-1, 4-8]}}, then: air}
    - {if: {self: air, neighbors: {of: life, count: 3}}, then: life}
