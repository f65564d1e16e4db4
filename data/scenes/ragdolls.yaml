about: Ragdolls tumble down stairs and through a mill, and their hammock burns.
size: [320, 200]
ticks: 1000

materials:
  skin: {inherits: wood, weight: 750, friction: 0.15, colors: ["#e8b088"]}
  jeans: {inherits: skin, colors: ["#4868a8", "#5070b0"]}
  red: {inherits: skin, colors: ["#d04838", "#d85040"]}
  green: {inherits: skin, colors: ["#48a860", "#50b068"]}
  yellow: {inherits: skin, colors: ["#e0b838", "#e8c040"]}
  marble: {inherits: stone, friction: 0.1, colors: ["#9098a8", "#98a0b0"]}

draw:
  - {material: water, rect: [100, 172, 112, 28]}
  - {material: water, rect: [216, 172, 104, 28]}
  - {material: stone, rect: [0, 196, 320, 4]}
  - {material: marble, rect: [0, 52, 12, 148]}
  - {material: marble, rect: [12, 62, 12, 138]}
  - {material: marble, rect: [24, 72, 12, 128]}
  - {material: marble, rect: [36, 82, 12, 118]}
  - {material: marble, rect: [48, 92, 12, 108]}
  - {material: marble, rect: [60, 102, 12, 98]}
  - {material: marble, rect: [72, 112, 12, 88]}
  - {material: marble, rect: [84, 122, 12, 78]}
  - {material: marble, rect: [96, 132, 12, 68]}
  - {body: mill, material: wood, rect: [226, 68, 57, 3]}
  - {body: vane, material: wood, rect: [253, 41, 3, 57]}
  - {weld: vane, to: mill, at: [254.5, 69.5]}
  - {hinge: mill, at: [254.5, 69.5], motor: -0.04, motor_force: 5000}
  - {body: post, material: wood, rect: [212, 128, 4, 68], kinematic: true}
  - {rope: post, at: [212, 130], end: [108, 134], length: 116, material: rope}

  # A ragdoll is parts that are hinged with limits. Its parts' names are its own.
  - {body: chest1, material: red, rect: [11, 20, 6, 10]}
  - {body: head1, material: skin, rect: [12, 15, 4, 5]}
  - {body: arm1, material: red, rect: [2, 20, 9, 2]}
  - {body: other_arm1, material: red, rect: [17, 20, 9, 2]}
  - {body: thigh1, material: jeans, rect: [11, 30, 3, 6]}
  - {body: shin1, material: jeans, rect: [11, 36, 2, 6]}
  - {body: other_thigh1, material: jeans, rect: [14, 30, 3, 6]}
  - {body: other_shin1, material: jeans, rect: [15, 36, 2, 6]}
  - {hinge: head1, to: chest1, at: [14, 20], limits: [-0.6, 0.6]}
  - {hinge: arm1, to: chest1, at: [11, 21], limits: [-1.5, 1.5]}
  - {hinge: other_arm1, to: chest1, at: [17, 21], limits: [-1.5, 1.5]}
  - {hinge: thigh1, to: chest1, at: [12.5, 30], limits: [-1.2, 1.2]}
  - {hinge: shin1, to: thigh1, at: [12, 36], limits: [-1.2, 1.2]}
  - {hinge: other_thigh1, to: chest1, at: [15.5, 30], limits: [-1.2, 1.2]}
  - {hinge: other_shin1, to: other_thigh1, at: [16, 36], limits: [-1.2, 1.2]}
  - {push: chest1, velocity: [4, -1]}

  - {body: chest2, material: green, rect: [247, 8, 6, 10], tick: 120}
  - {body: head2, material: skin, rect: [248, 3, 4, 5], tick: 120}
  - {body: arm2, material: green, rect: [238, 8, 9, 2], tick: 120}
  - {body: other_arm2, material: green, rect: [253, 8, 9, 2], tick: 120}
  - {body: thigh2, material: jeans, rect: [247, 18, 3, 6], tick: 120}
  - {body: shin2, material: jeans, rect: [247, 24, 2, 6], tick: 120}
  - {body: other_thigh2, material: jeans, rect: [250, 18, 3, 6], tick: 120}
  - {body: other_shin2, material: jeans, rect: [251, 24, 2, 6], tick: 120}
  - {hinge: head2, to: chest2, at: [250, 8], limits: [-0.6, 0.6], tick: 120}
  - {hinge: arm2, to: chest2, at: [247, 9], limits: [-1.5, 1.5], tick: 120}
  - {hinge: other_arm2, to: chest2, at: [253, 9], limits: [-1.5, 1.5], tick: 120}
  - {hinge: thigh2, to: chest2, at: [248.5, 18], limits: [-1.2, 1.2], tick: 120}
  - {hinge: shin2, to: thigh2, at: [248, 24], limits: [-1.2, 1.2], tick: 120}
  - {hinge: other_thigh2, to: chest2, at: [251.5, 18], limits: [-1.2, 1.2], tick: 120}
  - {hinge: other_shin2, to: other_thigh2, at: [252, 24], limits: [-1.2, 1.2], tick: 120}

  - {body: chest3, material: yellow, rect: [11, 20, 6, 10], tick: 260}
  - {body: head3, material: skin, rect: [12, 15, 4, 5], tick: 260}
  - {body: arm3, material: yellow, rect: [2, 20, 9, 2], tick: 260}
  - {body: other_arm3, material: yellow, rect: [17, 20, 9, 2], tick: 260}
  - {body: thigh3, material: jeans, rect: [11, 30, 3, 6], tick: 260}
  - {body: shin3, material: jeans, rect: [11, 36, 2, 6], tick: 260}
  - {body: other_thigh3, material: jeans, rect: [14, 30, 3, 6], tick: 260}
  - {body: other_shin3, material: jeans, rect: [15, 36, 2, 6], tick: 260}
  - {hinge: head3, to: chest3, at: [14, 20], limits: [-0.6, 0.6], tick: 260}
  - {hinge: arm3, to: chest3, at: [11, 21], limits: [-1.5, 1.5], tick: 260}
  - {hinge: other_arm3, to: chest3, at: [17, 21], limits: [-1.5, 1.5], tick: 260}
  - {hinge: thigh3, to: chest3, at: [12.5, 30], limits: [-1.2, 1.2], tick: 260}
  - {hinge: shin3, to: thigh3, at: [12, 36], limits: [-1.2, 1.2], tick: 260}
  - {hinge: other_thigh3, to: chest3, at: [15.5, 30], limits: [-1.2, 1.2], tick: 260}
  - {hinge: other_shin3, to: other_thigh3, at: [16, 36], limits: [-1.2, 1.2], tick: 260}
  - {push: chest3, velocity: [5, -1], tick: 260}

  - {body: chest4, material: red, rect: [277, 8, 6, 10], tick: 420}
  - {body: head4, material: skin, rect: [278, 3, 4, 5], tick: 420}
  - {body: arm4, material: red, rect: [268, 8, 9, 2], tick: 420}
  - {body: other_arm4, material: red, rect: [283, 8, 9, 2], tick: 420}
  - {body: thigh4, material: jeans, rect: [277, 18, 3, 6], tick: 420}
  - {body: shin4, material: jeans, rect: [277, 24, 2, 6], tick: 420}
  - {body: other_thigh4, material: jeans, rect: [280, 18, 3, 6], tick: 420}
  - {body: other_shin4, material: jeans, rect: [281, 24, 2, 6], tick: 420}
  - {hinge: head4, to: chest4, at: [280, 8], limits: [-0.6, 0.6], tick: 420}
  - {hinge: arm4, to: chest4, at: [277, 9], limits: [-1.5, 1.5], tick: 420}
  - {hinge: other_arm4, to: chest4, at: [283, 9], limits: [-1.5, 1.5], tick: 420}
  - {hinge: thigh4, to: chest4, at: [278.5, 18], limits: [-1.2, 1.2], tick: 420}
  - {hinge: shin4, to: thigh4, at: [278, 24], limits: [-1.2, 1.2], tick: 420}
  - {hinge: other_thigh4, to: chest4, at: [281.5, 18], limits: [-1.2, 1.2], tick: 420}
  - {hinge: other_shin4, to: other_thigh4, at: [282, 24], limits: [-1.2, 1.2], tick: 420}

  - {ignite: true, circle: [204, 134, 6], tick: 720}
