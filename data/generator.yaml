# The built-in generator, from which a description takes each key that it leaves out.
hill_width: 620
hill_height: 70
tunnel_height: 22
tunnel_spacing: [520, 150]
loops: 0.4
caverns: 0.17
cavern_size: [250, 130]
biome_size: [1300, 700]
rock: slate

layers:
  # Beds of rock, from the top down
  - {material: stone, depth: [0, 300]}
  - {material: sandstone, depth: [0, 520], biome: [0.72, 1]}
  - {material: limestone, depth: [40, 520], biome: [0.72, 1], share: 0.2, size: [400, 26], rough: 0.5}
  - {material: slate, depth: [60, 320], biome: [0, 0.72], share: 0.3, size: [300, 34], rough: 0.5}
  - {material: basalt, depth: 300, share: 0.35, size: [340, 44], rough: 0.5}
  - {material: basalt, depth: 760, share: 0.6, size: [360, 60]}
  - {material: granite, depth: 560, share: 0.3, size: [300, 70]}
  - {material: obsidian, depth: 860, share: 0.06, veins: true, size: [420, 160]}
  - {material: rock_salt, depth: [260, 700], biome: [0, 0.16], near: 9, rough: 1.5}
  # Ores
  - {material: coal_seam, depth: [50, 420], share: 0.03, size: [130, 20]}
  - {material: copper_ore, depth: [120, 700], share: 0.015, size: [50, 30], rough: 3}
  - {material: iron_ore, depth: 260, share: 0.02, size: [64, 30], rough: 3}
  - {material: gold_ore, depth: 420, share: 0.01, size: [44, 24], rough: 3}
  - {material: gem, depth: 700, share: 0.002, size: 20}
  # What covers the hills and the caves' floors
  - {material: soil, depth: [0, 30], biome: [0, 0.8], rough: 3}
  - {material: grass, depth: [0, 16], biome: [0, 0.8], floor: 3}
  - {material: sand, depth: [0, 520], biome: [0.8, 1], floor: 6}
  - {material: moss, depth: [30, 640], biome: [0.16, 0.66], share: 0.7, size: 90, floor: 3, ceiling: 1}
  - {material: salt, depth: [260, 700], biome: [0, 0.16], floor: 3}

pools:
  - {material: magma, depth: 720, share: 0.8, deepest: 36, lining: obsidian}
  - {material: oil, depth: [200, 720], biome: [0.7, 1], share: 0.4, lining: basalt}
  - {material: water, depth: [0, 720], share: 0.9, deepest: 44, lining: basalt}

props:
  # Trees and flowers
  - depth: [0, 12]
    biome: [0.3, 0.8]
    every: 90
    legend: {w: wood, l: leaves, f: foliage, m: moss}
    map: |
      .............fff.fff
      ............fffffffff
      ...........ffffffffffl
      .........fffffffflffllllffff
      .........fffffflflflllllfffff
      .........fffflflllllllllffffl
      .........ffllllllllllllflfflf
      ..........flfllllllmlmllllflll
      ..........llllllmmmmmmmllllllllff
      ..........lllmmmmmmmmmmlllfflfffff
      ......ff..flllmmmmmmmmlllfffffffffffff
      .....ffffffffffmmmllllllffffffffffflfll
      .....fffffffffffllllllllfffffffffllllll
      ...ffffffffffflfllllllllfffffflffflllll
      .fffffffffffflllfllfffffffffflfflllllll
      .ffffffffflflfllllffffffffffllllllllllm
      .fffffffllllllllllfffffffffflllfllllllml
      .fffffllfllllllllfffffffflllllllllllmmmm
      ..lllflllllllllfffffffflllflllllllmmmmmm
      ..llllllllllllmfffflllfllllllllmlmmmmmm
      ..llllllllllllmfffffllllllllllllmmmm
      ..lllllmllmmmmmmlllllllllllmlmmmmmm
      ...lllmmmmmmmmmmmlllllllmlmmmlmmmm
      .......mmmmmwww...lllllllmmmmmm
      ........mmm..www..llmlmmmmmmmm
      ..............ww..lmlmlmmmm
      ...............ww..wwwwmmm
      ...............www.wwwww
      ................ww.wwww
      .................wwwww
      .................wwwww
      ..................wwww
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ...................www
      ..................wwwww
      ..................wwwww
  - depth: [0, 12]
    biome: [0, 0.55]
    every: 50
    legend: {w: wood, l: leaves, m: moss}
    map: |
      ...........m
      ...........m
      ...........m
      ..........mmm
      ..........mmm
      ..........mmm
      ..........lmm
      ..........lmm
      .........lllmm
      .........mmmmm
      .........mmmmm
      ........mmmmmmm
      .........lllmm
      .........lllmm
      ........lllllmm
      ........mmmmmmm
      .......mmmmmmmmm
      ......mmmmmmmmmmm
      ........lllllmm
      ........lllllmm
      .......lllllllmm
      ......mmmmmmmmmmm
      ......mmmmmmmmmmm
      .....mmmmmmmmmmmmm
      .......lllllllmm
      .......lllllllmm
      ......lllllllllmm
      .....mmmmmmmmmmmmm
      ....mmmmmmmmmmmmmmm
      ...mmmmmmmmmmmmmmmmm
      .......lllllllmm
      ......lllllllllmm
      .....lllllllllllmm
      ....mmmmmmmmmmmmmmm
      ...mmmmmmmmmmmmmmmmm
      ..mmmmmmmmmmmmmmmmmmm
      ......lllllllllmm
      .....lllllllllllmm
      ....lllllllllllllmm
      ..mmmmmmmmmmmmmmmmmmm
      .mmmmmmmmmmmmmmmmmmmmm
      mmmmmmmmmmmmmmmmmmmmmmm
      ..........www
      ..........www
      ..........www
      ..........www
      ..........www
      ..........www
  - depth: [0, 12]
    biome: [0.2, 0.8]
    every: 90
    legend: {w: wood, l: leaves, f: foliage, m: moss}
    map: |
      ........fffff
      .......fffffffl
      ......ffffffllllfff
      ......ffflflllllffl
      ......fllllllllfflll
      .......llllllmmllllff
      ......fllmmmmmmlllfffffff
      ...ffffflfmmlllfffffffffl
      ..ffffffffflllfffffffflll
      ..fffffflllllfffffflllllll
      .ffffflllllfffffffffllllllm
      .fffllllllfffffflflllllmlm
      flflllllllfffflllllllmmmm
      ..lllllmmmmflllllllllmmm
      ...lmlmmmm.lllllllmm
      ....mm.mmwwllmmlmmmm
      .........ww.wwmmmmm
      .........wwwwwwmw
      ..........wwwwww
      ...........wwww
      ...........wwww
      ............www
      ............www
      ............www
      ............www
      ............www
      ............www
      ............www
      ...........wwwww
      ...........wwwww
  - depth: [0, 12]
    biome: [0, 0.8]
    every: 50
    legend: {l: leaves, f: foliage}
    map: |
      ...fff
      ..fffflf
      .fflflll
      flllllllf
      .lllllll
  - depth: [0, 12]
    biome: [0, 0.8]
    every: 24
    legend: {l: foliage, o: flower}
    map: |
      .o
      ooo
      .l
      .ll
      .l
  # A cactus
  - depth: [0, 12]
    biome: [0.82, 1]
    every: 110
    legend: {m: moss}
    map: |
      ....mm
      ...mmm
      ...mmm..m
      m..mmm.mm
      mm.mmm.mm
      mm.mmmmmm
      mmmmmmmm
      .mmmmm
      ...mmm
      ...mmm
      ...mmm
      ...mmm
      ...mmm
  # Mushrooms that light the way
  - depth: [50, 640]
    biome: [0.16, 0.66]
    every: 170
    legend: {g: glowcap, s: limestone}
    map: |
      ....ggggg
      ..ggggggggg
      .ggggggggggg
      ggggggggggggg
      gg...sss...gg
      .....ss
      .....ss
      ......ss
      ......ss
      ......ss
      .....sss
      .....sss
      ....sssss
  - depth: [40, 640]
    biome: [0.16, 0.66]
    every: 70
    legend: {g: glowcap, s: limestone}
    map: |
      .ggg
      ggggg
      ..s...gg
      ..s..gggg
      ..s...s
      ..s...s
  # Crystals
  - depth: 300
    every: 260
    legend: {c: crystal}
    map: |
      ......c
      .....ccc
      .....ccc
      .....ccc...c
      c....ccc..cc
      cc...ccc.ccc
      ccc..ccc.cc
      .ccc.cccccc
      ..ccccccccc
      ..cccccccc
      ...ccccccc
  - depth: 300
    every: 420
    hangs: true
    legend: {c: crystal}
    map: |
      .cccccc
      cccccccc
      cc.ccc.cc
      c..ccc..c
      ...ccc
      ...cc
      ....c
  # Stalactites and vines
  - depth: [60, 280]
    biome: [0, 0.72]
    every: 90
    hangs: true
    legend: {s: stone}
    map: |
      sssssssss
      .sssssss
      .ssssss
      ..sssss
      ..ssss
      ..ssss
      ...sss
      ...sss
      ...ss
      ...ss
      ....s
      ....s
      ....s
  - depth: [280, 700]
    biome: [0, 0.16]
    every: 24
    hangs: true
    legend: {s: rock_salt}
    map: |
      sssss
      sssss
      .sss
      .sss
      .ss
      .ss
      ..s
      ..s
      ..s
      ..s
  - depth: 320
    every: 70
    hangs: true
    legend: {s: basalt}
    map: |
      sssssssss
      .sssssss
      .ssssss
      ..sssss
      ..ssss
      ..ssss
      ...sss
      ...sss
      ...ss
      ...ss
      ....s
      ....s
      ....s
  - depth: [20, 640]
    biome: [0.16, 0.66]
    every: 36
    hangs: true
    legend: {m: moss, f: foliage}
    map: |
      mmmm
      m.mm
      mf.m
      m..mf
      m..m
      fm.f
      .m
      .mf
      .m
      .f
  # A crate
  - depth: [40, 700]
    every: 500
    body: crate
    legend: {t: timber, w: wood}
    map: |
      tttttttt
      ttwwwwtt
      twtwwtwt
      twwttwwt
      twwttwwt
      twtwwtwt
      ttwwwwtt
      tttttttt
