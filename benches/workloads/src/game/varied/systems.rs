//! The game's systems: what each joins, and what it does to one object.

/// The systems, for [`game_entry!`](crate::game_entry).
#[macro_export]
macro_rules! varied_systems {
    ($Store:ty, $store:ident, timers) => {
        $crate::game_systems! { $Store, $store, lists:
            age(id) write[life: Lifetime] {
                $crate::game::rules::count_down(&mut life.frames, id, &mut lists.spent);
            }
            burn(id) write[health: Health, fire: Burning] {
                health.now = (health.now - fire.damage).max(1.0);
                $crate::game::rules::count_down(&mut fire.frames, id, &mut lists.cured[0]);
            }
            sicken(id) write[poison: Poisoned, health: Health] {
                health.now = (health.now - health.most * poison.share).max(1.0);
                $crate::game::rules::count_down(&mut poison.frames, id, &mut lists.cured[1]);
            }
            thaw(id) write[frost: Frozen] {
                $crate::game::rules::count_down(&mut frost.frames, id, &mut lists.cured[2]);
            }
        }
    };
    ($Store:ty, $store:ident, updates) => {
        $crate::game_systems! { $Store, $store, lists:
            steer() write[velocity: Velocity, target: Target] read[from: Position]
                find[position_of: Position]
            {
                if let Some(to) = target.chase.follow(&lists.targets, position_of) {
                    $crate::game::rules::steer(&from.at, &to.at, &mut velocity.by);
                }
            }
            tend() write[mana: Mana, patient: Patient] find[health_of: Health] {
                if let Some(health) = patient.chase.follow(&lists.targets, health_of) {
                    let cost = (health.most - health.now) * 0.01;
                    mana.now = (mana.now + 0.25 - cost).max(0.0).min(mana.most);
                }
            }
            wander() write[velocity: Velocity, brain: Brain] without[Frozen] {
                brain.patience -= 1;
                if brain.patience == 0 {
                    let $crate::Vector { x, y, z } = brain.course;
                    (brain.course, brain.patience) = ($crate::Vector { x: -y, y: x, z }, 90);
                    brain.moods[0] += 1.0;
                }
                velocity.by = brain.course;
            }
            fall() write[velocity: Velocity] with[Falling] {
                velocity.by.z -= 9.8 * $crate::scenes::DT;
            }
            advance() write[position: Position] read[velocity: Velocity] without[Frozen] {
                $crate::game::rules::advance(&mut position.at, &velocity.by);
            }
            turn() write[heading: Heading] read[spin: Spin] {
                let angle = heading.angle + spin.rate;
                heading.angle = if angle > 1.0 { angle - 2.0 } else { angle };
            }
            pose() write[transform: Transform] read[position: Position, heading: Heading] {
                // The angle is kept as the tangent of its half, which needs no trigonometry.
                let (half, at) = (heading.angle, position.at);
                let scale = 1.0 / (1.0 + half * half);
                let (cos, sin) = ((1.0 - half * half) * scale, 2.0 * half * scale);
                transform.rows[0] = [cos, sin, 0.0, 0.0];
                transform.rows[1] = [-sin, cos, 0.0, 0.0];
                transform.rows[3] = [at.x, at.y, at.z, 1.0];
            }
            enclose() write[bounds: Bounds] read[position: Position] with[Velocity] {
                let $crate::Vector { x, y, z } = position.at;
                bounds.low = $crate::Vector { x: x - 0.5, y: y - 0.5, z };
                bounds.high = $crate::Vector { x: x + 0.5, y: y + 0.5, z: z + 2.0 };
            }
            animate() write[sprite: Sprite, animation: Animation] {
                animation.tick = (animation.tick + 1) % 64;
                sprite.image = animation.first + animation.tick / 8;
            }
            heal() write[health: Health] without[Burning, Poisoned] {
                health.now = (health.now + 0.25).min(health.most);
            }
            recharge() write[shield: Shield] read[health: Health] {
                shield.charge = (shield.charge + health.now * 0.001).min(shield.most);
            }
            mend() write[armor: Armor] read[mana: Mana] {
                armor.now = (armor.now + mana.now * 0.001).min(armor.most);
            }
            shoot() write[weapon: Weapon] read[heading: Heading] with[Enemy] without[Frozen] {
                weapon.cooldown -= 1;
                if weapon.cooldown == 0 {
                    (weapon.cooldown, weapon.aim) = (weapon.reload, heading.angle);
                    lists.damage += weapon.damage as u64;
                }
            }
            restock() write[inventory: Inventory] with[Health] {
                inventory.counts = inventory.counts.map(|count| (count + 1).min(999));
            }
        }
    };
    ($Store:ty, $store:ident, drawing) => {
        $crate::game_systems! { $Store, $store, lists:
            flicker() write[light: Light] read[position: Position] {
                light.phase = if light.phase > 1.0 { 0.0 } else { light.phase + 0.03 };
                lists.quads.push([position.at.x, position.at.y, light.colour.x, light.phase]);
            }
            draw() write[] read[position: Position, sprite: Sprite] {
                let at = position.at;
                lists.quads.push([at.x, at.y, sprite.image as f32, sprite.opacity]);
            }
        }
    };
}
