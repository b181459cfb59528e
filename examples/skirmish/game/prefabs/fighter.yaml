Fighter:
  components:
    Transform:
    Body: { radius: 0.5, drag: 0 }
    Legs: { speed: 5 }
    Health: { max: 5 }
    Glyph: "@"
  children:
    gun:
      components:
        Transform: { position: [0.7, 0] }
        Gun: { ammo: Bullet, interval: 0.4 }

Bullet:
  components:
    Transform:
    Bullet: { speed: 20, damage: 1, seconds: 0.6 }
    Glyph: "*"
