Pillar:
  components: { Transform: {}, Body: { radius: 1.5 }, Glyph: "#" }
Barrel:
  components: { Transform: {}, Body: { radius: 0.6, drag: 6 }, Health: { max: 3 }, Glyph: o }

Arena:
  children:
    west: { implements: Pillar, components: { Transform: { position: [-10, 0] } } }
    east: { implements: Pillar, components: { Transform: { position: [10, 0] } } }
    north: { implements: Pillar, components: { Transform: { position: [0, 5] } } }
    south: { implements: Pillar, components: { Transform: { position: [0, -5] } } }
    barrel 1: { implements: Barrel, components: { Transform: { position: [-11, 4] } } }
    barrel 2: { implements: Barrel, components: { Transform: { position: [-3, -1] } } }
    barrel 3: { implements: Barrel, components: { Transform: { position: [3, 1] } } }
    barrel 4: { implements: Barrel, components: { Transform: { position: [11, -4] } } }
