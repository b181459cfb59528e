//! The game's components and their first values.

/// Declares the components. It needs a type `Id` in scope.
#[macro_export]
macro_rules! varied_components {
    () => {
        use $crate::Vector;
        use $crate::game::Chase;

        $crate::game_components! { dice:
            common Position { at: Vector = dice.vector(1000.0) }
            common Velocity { by: Vector = dice.vector(8.0) }
            common Heading { angle: f32 = dice.float(-1.0, 1.0) }
            common Spin { rate: f32 = dice.float(0.01, 0.05) }
            common Transform { rows: [[f32; 4]; 4] = $crate::Matrix::numbered(0).0 }
            common Bounds { low: Vector = dice.vector(1.0), high: Vector = dice.vector(1.0) }
            common Sprite { image: u32 = dice.whole(0, 255), opacity: f32 = 1.0 }
            common Animation { first: u32 = dice.whole(0, 247), tick: u32 = dice.whole(0, 63) }
            common Lifetime { frames: u32 = dice.whole(16, 48) }
            common Health { now: f32 = dice.float(50.0, 100.0), most: f32 = 100.0 }
            common Mana { now: f32 = dice.float(0.0, 50.0), most: f32 = 50.0 }
            common Target { chase: Chase<Id> = Chase::new(dice) }
            common Patient { chase: Chase<Id> = Chase::new(dice) }
            common Brain {
                course: Vector = dice.vector(4.0),
                moods: [f32; 4] = [1.0; 4],
                patience: u32 = dice.whole(1, 90)
            }
            common Loot { gold: u32 = dice.whole(1, 99) }
            common Weapon {
                cooldown: u32 = dice.whole(1, 40),
                reload: u32 = dice.whole(20, 40),
                damage: f32 = dice.float(5.0, 9.0),
                aim: f32 = 0.0
            }
            common Armor { now: f32 = dice.float(0.0, 20.0), most: f32 = 20.0 }
            common Shield { charge: f32 = dice.float(0.0, 30.0), most: f32 = 30.0 }
            rare Light { colour: Vector = dice.vector(1.0), phase: f32 = dice.float(0.0, 1.0) }
            rare Inventory { counts: [u32; 12] = [dice.whole(0, 9); 12] }
            tag Enemy {}
            tag Falling {}
            status Burning { frames: u32 = dice.whole(8, 24), damage: f32 = dice.float(1.0, 2.0) }
            status Poisoned { frames: u32 = dice.whole(8, 24), share: f32 = dice.float(0.01, 0.02) }
            status Frozen { frames: u32 = dice.whole(8, 24) }
        }
    };
}
