name: example_yaml
description: Yearly rainfall in three made-up towns.
instructions: Rainfall is in millimetres. Say that the data is an example.
sample_questions:
  - How much rain fell in Alba from 2022 to 2024?
