# Makes this package a DeepSeek Harness bundle. See docs/dsh-bundle.md.
- insert:
    - id: handoff-kit
      name: handoff-kit/dsh
