//! Union-find.

/// A partition of the numbers below a count.
#[derive(Clone)]
pub struct Classes(Vec<u32>);

impl Classes {
    pub fn new(count: usize) -> Classes {
        Classes((0..count as u32).collect())
    }

    /// The member that stands for the class.
    pub fn find(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.0[member as usize];
            if parent == member {
                return member;
            }
            self.0[member as usize] = self.0[parent as usize];
            member = self.0[member as usize];
        }
    }

    /// Merges the first class into the second, and says whether they differed.
    pub fn join(&mut self, [a, b]: [u32; 2]) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.0[a as usize] = b;
        a != b
    }

    #[inline]
    pub fn are_joined(&mut self, [a, b]: [u32; 2]) -> bool {
        self.find(a) == self.find(b)
    }

    /// Makes a member a class of its own. The rest of its class must be set apart too.
    pub fn set_apart(&mut self, member: u32) {
        self.0[member as usize] = member;
    }
}
