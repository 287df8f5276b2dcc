"""The floor: a stock discord.py bot that answers with constant text and two buttons."""

import gc
import os

import discord

TEXT = """```
Dealer has cards: KD 3S               (13)
You have cards  : QD AS               (11)
```"""

client = discord.Client(intents=discord.Intents.none(), max_messages=None)


@client.event
async def on_connect():
    print("Ready to play", flush=True)


@client.event
async def on_interaction(interaction):
    view = discord.ui.View(timeout=None)
    for label in ("Hit", "Stand"):
        view.add_item(discord.ui.Button(label=label, custom_id=f"floor:{label}"))
    view.stop()
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content=TEXT, view=view)
    else:
        await interaction.response.send_message(TEXT, view=view)


# As the bot does, so that the ratio measures the game and not the collector.
gc.freeze()
gc.set_threshold(10_000)
client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
