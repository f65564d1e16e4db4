size: [64, 48]
materials: goo.yaml
draw:
  - {image: stripe.png, legend: {"#ff0000": goo}, at: [0, 47]}
  - {character: Hero, at: [40, 48]}
