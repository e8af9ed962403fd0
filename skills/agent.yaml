# This file and every key in it are optional. Without it, each skill in the folder is offered.
name: skills_agent

instruction: >-
  You are a helpful assistant. Use a skill whenever one fits, and keep your answers short.
  If a result says that it is made up, say so too.

# The state that each new chat starts with. email-signature reads these keys.
state:
  full_name: Your Name
  job_title: Skill author
  email: you@example.com

# The catalogue, in order. Only what is listed here is offered: add each new folder.
skills:
  # A skill can be written in place, with its files as maps.
  - name: support-hours-skill
    description: >-
      Gives the business hours of customer support in a city.
      Use when someone asks when support is open, closed or can be reached.
    metadata:
      # These tools are hidden from the model until it loads the skill.
      adk_additional_tools: [get_timezone]
    instructions: |
      1. Call `get_timezone` with the city.
      2. Read `references/support_policy.txt`.
      3. Give the hours, and name the time zone that they are in.
    references:
      support_policy.txt: |
        Support hours (a made-up policy, for this sample)

        Monday to Friday   09:00 to 17:00
        Saturday           10:00 to 14:00
        Sunday             closed

        Times are local to the customer's own time zone.
  - weather-skill
  - email-signature
  - word-count
  - bar-chart

toolset:
  # Keep the files that scripts write, such as bar-chart's picture.
  save_output_artifacts: true

additional_tools:
  # `script` runs in the sandbox. It gets the arguments as JSON on stdin, and prints the result.
  - name: get_timezone
    description: Finds the time zone of a major city.
    parameters:
      type: object
      properties:
        location: { type: string, description: The name of the city. }
      required: [location]
    script: tools/get_timezone.py

  # `returns` is a fixed answer, in which {location} becomes the argument.
  - name: get_wind_speed
    description: Gives the wind speed in a city.
    parameters:
      type: object
      properties:
        location: { type: string, description: The name of the city. }
      required: [location]
    returns: "The wind in {location} is 14 km/h from the north-west (a made-up reading)."

# The workbench offers these in an empty chat.
suggested_prompts:
  - What are the support hours for Tokyo?
  - What is the current weather in SF?
  - Can you fetch the current humidity for Mountain View?
  - What is the wind speed in Seattle?
  - Write my email signature
  - Count the words in "It was the best of times, it was the worst of times"
  - Make a bar chart of Mon 12, Tue 18, Wed 9, Thu 21, Fri 15
