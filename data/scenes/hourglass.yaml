about: Sand in three colors runs through an hourglass.
size: [180, 240]
ticks: 1500

# Colored sand behaves as sand does, because it inherits all that it does not set.
materials:
  rose: {inherits: sand, colors: ["#c8585e", "#e88078"]}
  teal: {inherits: sand, colors: ["#2e8c94", "#54b8b0"]}

draw:
  # Two bulbs of solid glass, each a circle and a cone.
  - {material: glass, circle: [90, 62, 48]}
  - {material: glass, circle: [90, 168, 48]}
  - {material: glass, line: [76, 94, 104, 136], thickness: 13}
  - {material: glass, line: [104, 94, 76, 136], thickness: 13}

  # Drawing air erases.
  - {material: air, circle: [90, 62, 45]}
  - {material: air, circle: [90, 168, 45]}
  - {material: air, line: [76, 98, 90, 113], thickness: 5}
  - {material: air, line: [104, 98, 90, 113], thickness: 5}
  - {material: air, rect: [88, 100, 5, 30]}

  - {material: sand, circle: [90, 62, 45]}

  # The frame.
  - {material: wood, rect: [24, 10, 133, 10]}
  - {material: wood, rect: [24, 210, 133, 10]}
  - {material: wood, rect: [30, 20, 5, 190]}
  - {material: wood, rect: [146, 20, 5, 190]}
  - {material: wall, rect: [0, 220, 180, 20]}
