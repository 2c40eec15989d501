//! Runs a rewriter's loop on AVX2, where the CPU has it.

#![allow(unsafe_code)]

/// What is known of the CPU. Only detection can make one that has AVX2.
#[derive(Clone, Copy)]
pub struct Cpu {
    /// This includes the bit instructions of the same generation.
    has_avx2: bool,
}

impl Cpu {
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn detect_if(is_allowed: bool) -> Cpu {
        #[cfg(target_arch = "x86_64")]
        if is_allowed {
            use std::is_x86_feature_detected as has;
            let counts_bits = has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt");
            return Cpu { has_avx2: has!("avx2") && counts_bits };
        }
        Cpu { has_avx2: false }
    }

    #[inline]
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }

    /// Compiles `kernel` with and without AVX2, and runs the one for this CPU. It must be
    /// `#[inline(always)]`, or it is compiled apart, without the instructions. `rules` is an
    /// argument of its own so that the compiler can specialise the kernel to a constant one.
    #[inline(always)]
    pub fn dispatch<R, T>(self, rules: R, kernel: impl FnOnce(Cpu, R) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[inline]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            unsafe fn with_avx2<R, T>(rules: R, kernel: impl FnOnce(Cpu, R) -> T) -> T {
                kernel(Cpu { has_avx2: true }, rules)
            }
            // SAFETY: the features were detected.
            return unsafe { with_avx2(rules, kernel) };
        }
        kernel(Cpu { has_avx2: false }, rules)
    }
}
