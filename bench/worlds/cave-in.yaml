about: Charges go off in a dark mine under a lake, with gas, coal and oil.
size: [1024, 1024]
ticks: 900
ambient: 0.05
draw:
  - {material: water, rect: [0, 150, 1024, 150]}
  - {material: stone, rect: [0, 300, 1024, 724]}
  - {material: coal_seam, line: [0, 560, 1024, 620], thickness: 41}
  - {material: oil, circle: [820, 420, 60]}
  - {material: gravel, circle: [250, 400, 70]}
  - {material: air, line: [40, 480, 980, 510], thickness: 45}
  - {material: air, line: [40, 620, 980, 650], thickness: 45}
  - {material: air, line: [40, 760, 980, 790], thickness: 45}
  - {material: air, line: [40, 900, 980, 930], thickness: 45}
  - {material: air, rect: [120, 480, 30, 480]}
  - {material: air, rect: [380, 480, 30, 480]}
  - {material: air, rect: [640, 480, 30, 480]}
  - {material: air, rect: [900, 480, 30, 480]}
  - {material: timber, rect: [200, 590, 6, 90], only_air: true}
  - {material: timber, rect: [330, 590, 6, 90], only_air: true}
  - {material: timber, rect: [460, 590, 6, 90], only_air: true}
  - {material: timber, rect: [590, 590, 6, 90], only_air: true}
  - {material: timber, rect: [720, 590, 6, 90], only_air: true}
  - {material: timber, rect: [850, 590, 6, 90], only_air: true}
  - {material: methane, rect: [500, 760, 400, 60], only_air: true}
  - {material: torch, rect: [70, 640, 2, 2]}
  - {light: lamp, at: [500, 640]}
  - {blast: [520, 450, 50], power: 8, tick: 30}
  - {blast: [520, 380, 50], power: 8, tick: 90}
  - {blast: [520, 320, 50], power: 8, tick: 150}
  - {blast: [800, 480, 50], power: 8, tick: 210}
  - {blast: [260, 470, 50], power: 8, tick: 270}
  - {blast: [700, 770, 50], power: 8, tick: 330}
