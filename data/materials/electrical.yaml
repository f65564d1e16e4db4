# Sources, conductors, switches, gates and devices. docs/electricity.md shows how they fit together.

battery:
  about: Makes live all the metal, water and wire that is connected to it.
  keywords: [power, electricity]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source}
  colors: ["#3c9c50", "#48ac5c"]

wire:
  about: Carries current, which lights gunpowder but not wood. It is safe to touch and to lay under water.
  keywords: cable
  group: electrical
  phase: solid
  weight: 3000
  health: 20
  electric: {insulated: true}
  powered: {color: "#ff8c48", glow: 0.12, scorches: 295}
  colors: ["#4c2824", "#542c28"]

crossing:
  about: Passes current straight through, so that two wires cross in it and do not join.
  group: electrical
  phase: solid
  weight: 3000
  health: 20
  electric: {role: crossing, insulated: true}
  powered: {color: "#d0a890"}
  colors: ["#585060", "#645c6c"]

fuse_wire:
  about: Melts after half a second of current, and so breaks the circuit.
  group: electrical
  phase: solid
  weight: 3000
  health: 10
  electric: true
  powered: {color: "#ffd8a0", glow: 0.5, becomes: {smoke: 0.5}, takes: 30}
  colors: ["#9c9ca8", "#acacb8"]

# A switch carries current while it is closed. A sensor is a switch that works itself.

switch:
  about: Open until it is flipped.
  keywords: [lever, button]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {insulated: true}
  switches: true
  powered: {color: "#68f078", glow: 0.25}
  colors: ["#c03838", "#cc4444"]

pressure_plate:
  about: Closed while a character, a body or powder touches it.
  keywords: [button, sensor]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {insulated: true}
  switches: {by: touch}
  powered: {color: "#fff078", glow: 0.25}
  colors: ["#94843c", "#a09048"]

liquid_sensor:
  about: Closed while liquid touches it.
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {insulated: true}
  switches: {by: liquid}
  powered: {color: "#78e0ff", glow: 0.25}
  colors: ["#306888", "#387494"]

heat_sensor:
  about: Closed while it is hotter than 60 °C.
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  conducts: 0.8
  electric: {insulated: true}
  switches: {by: heat, above: 60}
  powered: {color: "#ff8898", glow: 0.25}
  colors: ["#884858", "#945464"]

relay:
  about: Closed while a gate_input that touches it is live.
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {insulated: true}
  switches: {by: input}
  powered: {color: "#ffd088", glow: 0.2}
  colors: ["#7c6040", "#886c4c"]

# A gate is a source that is switched by the gate_input cells that touch it. Each takes one tick.

gate_input:
  about: Joins a wire to a gate or a relay. Current goes into it, and not out.
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: input, insulated: true}
  powered: {color: "#ffffff"}
  colors: ["#8c8c98", "#9898a4"]

or_gate:
  about: Gives current while any of its inputs is live. With one input, it is a diode.
  keywords: [logic, diode]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source, insulated: true}
  switches: {by: input}
  powered: {color: "#60b8ff", glow: 0.2}
  colors: ["#285888", "#306494"]

and_gate:
  about: Gives current while all of its inputs are live.
  keywords: logic
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source, insulated: true}
  switches: {by: all_inputs}
  powered: {color: "#58f0c0", glow: 0.2}
  colors: ["#28705c", "#307c68"]

not_gate:
  about: Gives current while none of its inputs is live.
  keywords: [logic, inverter]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source, insulated: true}
  switches: {by: input, inverted: true}
  powered: {color: "#ff70c0", glow: 0.2}
  colors: ["#803060", "#8c386c"]

flip_flop:
  about: Turns on or off at the end of each pulse. A row of them counts in binary.
  keywords: [logic, counter, memory]
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source, insulated: true}
  switches: {by: input, toggles: true}
  powered: {color: "#b098ff", glow: 0.2}
  colors: ["#504090", "#5c4c9c"]

clock:
  about: Gives current for half of each second.
  keywords: timer
  group: electrical
  phase: solid
  weight: 3000
  health: 40
  electric: {role: source, insulated: true}
  switches: {by: clock, every: 30}
  powered: {color: "#ffe058", glow: 0.2}
  colors: ["#887028", "#947c30"]

# Devices act while they are live, and pass the current on.

lamp:
  about: Shines while it is live.
  keywords: [bulb, light]
  group: electrical
  phase: solid
  weight: 1500
  health: 10
  electric: {shocks: 0}
  powered: {color: "#fff0b8", glow: 1}
  colors: ["#585440", "#645e48"]

red_lamp:
  about: Shines red while it is live.
  keywords: led
  group: electrical
  phase: solid
  weight: 1500
  health: 10
  electric: {shocks: 0}
  powered: {color: "#ff5040", glow: 0.7}
  colors: ["#381c20", "#402024"]

green_lamp:
  about: Shines green while it is live.
  keywords: led
  group: electrical
  phase: solid
  weight: 1500
  health: 10
  electric: {shocks: 0}
  powered: {color: "#60ff88", glow: 0.7}
  colors: ["#1c3424", "#203c28"]

heating_coil:
  about: Glows at 900 °C while it is live, which boils water and lights fuel.
  keywords: heater
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  conducts: 0.8
  electric: {insulated: true}
  powered: {temperature: 900}
  colors: ["#584844", "#68544c"]

cooling_coil:
  about: Freezes water while it is live.
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  conducts: 0.8
  electric: {insulated: true}
  powered: {color: "#c0f0ff", temperature: -120}
  colors: ["#486070", "#546c7c"]

spark_gap:
  about: Sparks while it is live. That lights fuel, and carries current over up to 8 cells.
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  electric: true
  powered: {color: "#d8e0ff", glow: 0.2, arcs: 8}
  colors: ["#a0a8b8", "#b0b8c8"]

tesla_coil:
  about: Throws arcs at conductors up to 48 cells away while it is live.
  keywords: lightning
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  electric: {shocks: 120}
  powered: {color: "#d8c8ff", glow: 0.3, arcs: 48}
  colors: ["#8878a8", "#a090c0"]

detonator:
  about: Explodes when current reaches it.
  group: electrical
  phase: solid
  weight: 1600
  health: 20
  electric: {insulated: true}
  burns: {catches: 30, ignites: 400, lasts: 2, needs_air: false}
  explodes: {power: 2}
  powered: {ignites: true}
  colors: ["#b04820", "#d8a828"]

pump:
  about: Lifts the liquid below it while it is live.
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  electric: {insulated: true}
  powered: {color: "#58d0d8", pumps: up}
  colors: ["#2c6c74", "#347880"]

left_pump:
  about: Drives liquid through itself to the left while it is live.
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  electric: {insulated: true}
  powered: {color: "#58d0d8", pumps: left}
  colors: ["#2c6c74", "#347880"]

right_pump:
  about: Drives liquid through itself to the right while it is live.
  group: electrical
  phase: solid
  weight: 3000
  health: 80
  electric: {insulated: true}
  powered: {color: "#58d0d8", pumps: right}
  colors: ["#2c6c74", "#347880"]

sprinkler:
  about: Gives off water while it is live.
  group: sources
  phase: solid
  weight: 3000
  health: 80
  electric: {insulated: true}
  powered: {color: "#90b8ff", emits: water, takes: 8}
  colors: ["#4868a0", "#5474ac"]
